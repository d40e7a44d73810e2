"""A Doc's relations as arcs for displaCy."""

from html import escape
from itertools import pairwise
from typing import Any

from spacy.tokens import Doc

from kgbuild.components.annotations import Annotations
from kgbuild.core.statements import Range
from kgbuild.extraction.findings import Finding


def arcs(doc: Doc) -> dict[str, Any]:
    """Each entity is one word, and so is the text between two. Of overlapping entities, each is shown whole."""
    annotations = Annotations(doc)
    text, found = annotations.text, annotations.findings()
    types = {f.subject: f.subject_type for f in found} | {f.object: f.object_type for f in found}
    places: list[Range] = sorted(types)
    for (_, end), (start, _) in pairwise([(0, 0), *places, (len(text), len(text))]):
        if text[end:start].strip():
            places.append((end, start))
    index = {place: number for number, place in enumerate(sorted(places))}
    # displaCy escapes the words, but neither tags nor labels.
    words = [{"text": text[slice(*place)], "tag": escape(types.get(place, ""))} for place in index]
    return {
        "words": words,
        "arcs": [
            {
                "start": min(index[f.subject], index[f.object]),
                "end": max(index[f.subject], index[f.object]),
                "label": escape(_label(f, text)),
                "dir": "right" if f.subject < f.object else "left",
            }
            for f in found
        ],
    }


def _label(found: Finding, text: str) -> str:
    """Such as "药物治疗 (possible; when: 儿童)"."""
    remarks = [f"{one.kind}: {text[slice(*one.place)]}" for one in found.qualifiers]
    if found.assertion != "affirmed":
        remarks.insert(0, found.assertion)
    return f"{found.predicate} ({'; '.join(remarks)})" if remarks else found.predicate
