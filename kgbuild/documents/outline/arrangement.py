"""The last step of every reader: a document's paragraphs as the outline needs them."""

import re
from collections.abc import Sequence
from dataclasses import replace

from kgbuild.documents.document import Document, Paragraph, verbatim
from kgbuild.documents.outline.breaks import with_headings_apart
from kgbuild.documents.outline.headings import LONGEST_TITLE, TITLE_LEVEL
from kgbuild.documents.outline.title import with_title
from kgbuild.documents.repair.apparatus import without_apparatus
from kgbuild.documents.repair.check_boxes import with_ticked_only
from kgbuild.documents.repair.decimals import with_decimals_closed
from kgbuild.documents.tables.references import with_references_resolved

# What programs put there unasked.
_NO_TITLE = re.compile(
    r"(?i)microsoft|\.[a-z]{3,4}$|未命名|无标题|新建|模板|^(?:文[档件稿]|附件|标题|正文|首页)\s*\d*$"
)


def tidied(paragraphs: Sequence[Paragraph]) -> list[Paragraph]:
    """The repairs that need a paragraph's neighbours, and that suit one row of a spreadsheet too."""
    return with_decimals_closed(with_references_resolved(with_ticked_only(paragraphs)))


def arranged(document: Document, stated_title: str = "") -> Document:
    """With a title, each heading as one paragraph, and no contents or references.

    `stated_title` is from the file's metadata.
    """
    title, text, stated = " ".join(stated_title.split()), document.text, None
    if len(title) <= LONGEST_TITLE and re.search("[一-鿿]", title) and not _NO_TITLE.search(title):
        stated = Paragraph(verbatim(title, text.find(title) if title in text else len(text)), TITLE_LEVEL)
    paragraphs = without_apparatus(tidied(document.paragraphs))
    paragraphs = with_title(with_headings_apart(paragraphs), stated)
    if paragraphs and paragraphs[0] is stated and title not in text:
        text += f"{title}\n"  # Evidence must be able to quote it.
    return replace(document, text=text, paragraphs=paragraphs)
