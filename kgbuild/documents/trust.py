"""Judging a document's text: what is garbled is left out and named, and is never read as if it were sound."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from kgbuild.core.errors import UnreadableFile
from kgbuild.documents.document import Document, Paragraph
from kgbuild.documents.garbled import GARBLED, garbled_share, unknown_characters

_FEWEST_SUSPECTS = 4
"""A rare hanzi or two make a name, and no garbled paragraph."""


def no_text(left_out: str) -> UnreadableFile:
    return UnreadableFile(f"it has no text to read, once {left_out} are left out")


def is_garbled(text: str) -> bool:
    share = garbled_share(text)
    return share > GARBLED and round(share * len("".join(text.split()))) >= _FEWEST_SUSPECTS


def refuse_if_garbled(texts: Sequence[str]) -> None:
    if 2 * sum(len(text) for text in texts if is_garbled(text)) > sum(map(len, texts)):
        raise UnreadableFile(
            "its text is garbled, or is neither Chinese nor English; "
            "if it was converted or saved with the wrong encoding, make it again from the original"
        )


def judged(document: Document) -> Document:
    """For a whole file, which fails if most of its text is garbled."""
    refuse_if_garbled([paragraph.prose.text for paragraph in document.paragraphs])
    return without_garbled(document)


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
