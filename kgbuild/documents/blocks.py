"""A document as the model gets it: headings, paragraphs and cells, each with the headings above it."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from kgbuild.documents.document import Document, Paragraph, Title
from kgbuild.documents.outline.numbering import read_number
from kgbuild.documents.outline.sections import outline

Kind = Literal["heading", "paragraph", "cell"]


class TextBlock(NamedTuple):
    page: int | None
    """Where it starts."""
    kind: Kind
    section: list[str]
    """The titles of its headings, the outermost first. A heading is the last of its own."""
    text: str


def text_blocks(document: Document) -> Iterator[TextBlock]:
    paragraphs = document.paragraphs
    for index, (paragraph, titles) in enumerate(zip(paragraphs, outline(paragraphs), strict=True)):
        section = [paragraphs[title.paragraph].prose.text[title.start : title.end] for title in titles]
        kind = _kind(paragraph, [title for title in titles if title.paragraph == index])
        yield TextBlock(document.page_at(paragraph.prose.runs[0].start), kind, section, paragraph.prose.text)


def _kind(paragraph: Paragraph, own_titles: Sequence[Title]) -> Kind:
    """A paragraph that only opens with a title, or only leads into a list, is no heading."""
    if paragraph.cell:
        return "cell"
    if paragraph.level is not None:
        return "heading"
    if not own_titles or paragraph.depth:
        return "paragraph"
    text = paragraph.prose.text
    closing = "】〗：: " if paragraph.is_bold or read_number(text) else ""
    return "paragraph" if text[own_titles[-1].end :].strip(closing) else "heading"
