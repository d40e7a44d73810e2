"""Reading pictures of text, with the extra `kgbuild[ocr]`. Only `extra.py` can be imported without it."""
