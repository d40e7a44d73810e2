"""Reviewed edges as records in CMeIE's format, one for each text that states any."""

from collections import Counter, defaultdict
from typing import Any, BinaryIO

from kgbuild.core.json_text import to_json
from kgbuild.core.statements import Edge, Evidence
from kgbuild.graph.projection import Graph
from kgbuild.text.spelling import tidy


def write_training_records(graph: Graph, file: BinaryIO) -> dict[str, int]:
    """Accepted triples go under `spo_list`, and rejected ones under `rejected`. Returns what was counted."""
    records = defaultdict[str, dict[str, list[Any]]](lambda: {"spo_list": [], "rejected": []})
    counts, n_unquoted = Counter[str](), 0
    for edge in graph.reviewed():
        kind = "rejected" if edge.is_rejected else "spo_list"
        # A text that denies the fact is an example of neither.
        stated = (piece for piece in edge.evidence if piece["assertion"] != "negated")
        examples = [(text, item) for piece in stated if (item := _item(edge, piece, text := _text(piece)))]
        n_unquoted += not examples
        for text, item in examples:
            if item not in records[text][kind]:
                records[text][kind].append(item)
                counts[kind] += 1
    for text, triples in records.items():
        file.write(f"{to_json({'text': text, **triples})}\n".encode())
    return {
        "records": len(records),
        "accepted triples": counts["spo_list"],
        "rejected triples": counts["rejected"],
        "edges left out, as no text states them": n_unquoted,
    }


def _text(piece: Evidence) -> str:
    """As the model reads a passage."""
    return "@".join([*piece["section"], tidy(piece["text"])])


def _item(edge: Edge, piece: Evidence, text: str) -> dict[str, Any] | None:
    """Names are as this text has them. A heading's are without the markup that the file may have."""
    spellings = ((piece["subject_text"], edge.subject), (piece["object_text"], edge.object))
    subject, obj = (next((name for name in map(tidy, names) if name in text), None) for names in spellings)
    if not (subject and obj):
        return None
    return {
        "subject": subject,
        "subject_type": edge.subject_type,
        "predicate": edge.predicate,
        "object": {"@value": obj},
        "object_type": {"@value": edge.object_type},
    }
