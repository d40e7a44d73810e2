"""The line that names a table."""

import re

_NUMBER = r"[A-Z]?[\d一二三四五六七八九十]++(?:[-.–—]\d++)*+"
_CAPTION = re.compile(rf"(?:[续附]?表\s*{_NUMBER}[\s.:：、]*|[续附]?表[\s:：]+|Table:\s*)(?=[^。]+$)")
_CONTINUED = re.compile(r"^\W*(?:续\s*[上前]?表|接上[页表])|[(（]\s*续[上表\d\s]*[)）]|(?i:\bcontinued\b)")
_IN_ENGLISH = re.compile(r"Tab(?:le|\.)\s*\d")
_NOTE = re.compile(r"(?:备?注\s*\d?|说明|单位)\s*[:：]|[(（]单位")
_LONGEST = 80


def caption_start(text: str) -> int | None:
    """Where a caption's words start, after its number. None for any other text."""
    caption = _CAPTION.match(text) if len(text) <= _LONGEST else None
    return caption.end() if caption else None


def says_continued(text: str) -> bool:
    return len(text) <= _LONGEST and bool(_CONTINUED.search(text))


def is_remark(text: str) -> bool:
    """What may stand between a table and its caption: a note, a unit, or the caption again in English."""
    return bool(_NOTE.match(text) or _IN_ENGLISH.match(text))
