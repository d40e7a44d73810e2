"""`kg_sentences`: sentence boundaries, and each paragraph's headings."""

import numpy as np
from spacy.tokens import Doc

from kgbuild.components.annotations import notes
from kgbuild.documents.excerpts import Block
from kgbuild.documents.outline import outline
from kgbuild.documents.plain import parse_text
from kgbuild.text.sentences import split_sentences


def set_blocks(doc: Doc, given: list[Block]) -> None:
    notes(doc)["blocks"] = [tuple(block) for block in given]


def blocks(doc: Doc) -> list[Block]:
    """The paragraphs that a file's reader found, or else those that the Doc shows as plain text."""
    if "blocks" not in notes(doc):
        paragraphs = parse_text(doc.text).paragraphs
        found = [
            Block(
                *paragraph.prose.place(0, len(paragraph.prose.text)),
                [paragraphs[title.paragraph].prose.place(title.start, title.end) for title in titles],
            )
            for paragraph, titles in zip(paragraphs, outline(paragraphs), strict=True)
        ]
        set_blocks(doc, found)
    return [Block(start, end, [(low, high) for low, high in titles]) for start, end, titles in notes(doc)["blocks"]]


def mark_sentences(doc: Doc) -> Doc:
    """Boundaries that an earlier component set are left as they are."""
    if not doc.has_annotation("SENT_START"):
        text = doc.text
        starts = [start for block in blocks(doc) for start, _ in split_sentences(text, block.start, block.end)]
        opens = np.isin(doc.to_array("IDX"), starts)
        opens[0] = True
        doc.from_array(["SENT_START"], np.where(opens, 1, -1).astype(np.uint64))  # type: ignore[arg-type]
    return doc
