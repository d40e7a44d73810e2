"""Whether the extra is installed."""

from importlib import metadata, util

INSTALL = "run pip install '.[ocr]' in kgbuild's folder"


def ocr_version() -> str | None:
    return metadata.version("rapidocr") if util.find_spec("rapidocr") else None
