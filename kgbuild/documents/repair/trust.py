"""Judging a document's text: what is garbled is left out and named, and is never read as if it were sound."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from kgbuild.core.errors import UnreadableFile
from kgbuild.documents.document import Document, Paragraph
from kgbuild.documents.repair.garbled import GARBLED, garbled_share, unknown_characters

_FEWEST_SUSPECTS = 4
"""A rare hanzi or two make a name, and no garbled paragraph."""
_SCRIPTS = [re.compile(f"[{letters}]") for letters in ("ぁ-ヿ", "가-힣", "Ѐ-ӿ", "\u0600-\u06ff", "\u0e00-\u0fff")]


def no_text(left_out: str) -> UnreadableFile:
    return UnreadableFile(f"it has no text to read, once {left_out} are left out")


def is_garbled(text: str) -> bool:
    """Words in one foreign script are sound. A wrong encoding mixes several, with private codes and rare hanzi."""
    if not _has_many_suspects(text):
        return False
    return bool(unknown_characters(text)) or all(_has_many_suspects(script.sub("a", text)) for script in _SCRIPTS)


def _has_many_suspects(text: str) -> bool:
    share = garbled_share(text)
    return share > GARBLED and round(share * len("".join(text.split()))) >= _FEWEST_SUSPECTS


def refuse_if_garbled(texts: Sequence[str]) -> None:
    if 2 * sum(len(text) for text in texts if is_garbled(text)) > sum(map(len, texts)):
        raise UnreadableFile(
            "its text is garbled; if it was converted or saved with the wrong encoding, make it again from the original"
        )


def judged(document: Document) -> Document:
    """For a whole file, which fails if most of its text is garbled."""
    sound = without_garbled(document)
    if sound.paragraphs != document.paragraphs:
        refuse_if_garbled([paragraph.prose.text for paragraph in document.paragraphs])
    return sound


def without_garbled(document: Document) -> Document:
    paragraphs: list[Paragraph] = []
    garbled: list[str] = []
    unknown = Counter[str]()
    for paragraph in document.paragraphs:
        text = paragraph.prose.text
        if not is_garbled(text):
            paragraphs.append(paragraph)
            unknown.update(unknown_characters(text))
            continue
        garbled.append(text)
        if paragraph.level is not None or paragraph.cell:
            # It keeps its place, so that what it heads does not fall to the heading before it.
            paragraphs.append(replace(paragraph, prose=paragraph.prose.edited([(0, len(text), "\ufffd")])))
    warnings = list(document.warnings)
    if garbled:
        warnings.append(f"garbled paragraphs that were left out: {len(garbled):,}, the first being '{garbled[0][:20]}'")
    if unknown:
        codes = ", ".join(_code(mark) for mark, _ in unknown.most_common(3))
        warnings.append(f"characters that were lost or have a private code: {unknown.total():,}, such as {codes}")
    return replace(document, paragraphs=paragraphs, warnings=warnings)


def _code(mark: str) -> str:
    return re.sub(r"^.$", lambda own: f"U+{ord(own[0]):04X}", mark[:12])
