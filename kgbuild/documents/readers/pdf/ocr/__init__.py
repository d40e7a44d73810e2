"""Reading pictures of text, with the extra `ocr`. Only `extra.py` can be imported without it."""
