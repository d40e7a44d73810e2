"""Whether the extra is installed."""

from importlib import metadata, util

INSTALL = "install kgbuild[ocr]"


def ocr_version() -> str | None:
    return metadata.version("rapidocr") if util.find_spec("rapidocr") else None
