"""`kg_sentences`: sentence boundaries, and each paragraph's headings."""

import numpy as np
from spacy.tokens import Doc

from kgbuild.components.annotations import Annotations
from kgbuild.documents.excerpts import Block, OutlinedText, outlined
from kgbuild.text.sentences import split_sentences


def outline_of(annotations: Annotations) -> OutlinedText:
    if annotations.get("blocks") is None:
        annotations.update(blocks=[tuple(block) for block in outlined(annotations.text).blocks])
    return OutlinedText(
        annotations.text, [Block(start, end, list(titles)) for start, end, titles in annotations.get("blocks")]
    )


def mark_sentences(doc: Doc) -> Doc:
    """Boundaries that an earlier component set are left as they are."""
    if not doc.has_annotation("SENT_START"):
        text, blocks = outline_of(Annotations(doc))
        starts = [start for block in blocks for start, _ in split_sentences(text, block.start, block.end)]
        opens = np.isin(doc.to_array("IDX"), starts)
        opens[0] = True
        doc.from_array(["SENT_START"], np.where(opens, 1, -1).astype(np.uint64))  # type: ignore[arg-type]
    return doc
