"""What a font's name says about it."""

import re
from functools import lru_cache

from kgbuild.documents.readers.pdf.page import Weight

_BOLD = re.compile(r"(?i:bold|heavy|black|demi)|[-,]B[dI]?$|-W[6-9]\b|^N?EU?-[HF][ZX]|^FZ(?:XBS|DBS|CS|CH|DH)|标宋|粗")
# Founder's names are initials: HT is 黑体. Its thin gothics, 细黑 and 细等线, are body faces.
_GOTHIC = re.compile(r"(?i:(?<!xi)hei|gothic|sans.?(?:cjk|[st]c|cn))|^(?:FZ)?(?:HT|LTH|LTZH)|(?<!细)黑")
# A subset's tag, and the serial number of a font that a typesetter split up.
_NOT_THE_FACE = re.compile(r"^[A-Z]{6}\+|-PK\w+$|\+\w+(?:-\d+)?$|-+(?:GBK?\d.*|Identity-[HV]|\d+)$")
_SYMBOL_SUFFIX = re.compile("^(Symbol|Wingdings)(?:MT|-Regular)$")


@lru_cache(maxsize=1024)
def face_and_weight(name: bytes, stated_weight: int) -> tuple[str, Weight]:
    try:
        decoded = name.decode()
    except UnicodeDecodeError:
        decoded = name.decode("gb18030", errors="replace")
    face = _NOT_THE_FACE.sub("", decoded)
    face = _SYMBOL_SUFFIX.sub(r"\1", face)
    if stated_weight >= 650 or _BOLD.search(face):
        return face, Weight.BOLD
    return face, Weight.GOTHIC if _GOTHIC.search(face) else Weight.REGULAR
