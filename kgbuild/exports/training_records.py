"""Reviewed statements as records in CMeIE's format, one for each text that has any."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any, BinaryIO, NamedTuple

from kgbuild.core.json_text import to_json
from kgbuild.core.qualifiers import words_of
from kgbuild.core.statements import Qualifier, Source
from kgbuild.graph.projection import Graph
from kgbuild.graph.review.rulings import Ruling
from kgbuild.store.stated import Stated
from kgbuild.store.verdicts import CONFIRM, DISMISS, REJECT, Verdict
from kgbuild.text.spelling import identity, tidy

_LISTS = {
    "spo_list": "accepted triples",
    "rejected": "rejected triples",
    "denied": "confirmed denials",
    "dismissed": "dismissed denials",
}


class _Example(NamedTuple):
    listed_under: str
    fact: Stated | Verdict
    source: Source


def write_training_records(graph: Graph, file: BinaryIO) -> dict[str, int]:
    """Returns what was counted."""
    records = defaultdict[str, dict[str, list[Any]]](lambda: {"spo_list": [], "rejected": []})
    n_unquoted, rulings = 0, graph.rulings
    for ruling in map(rulings.of, sorted(rulings.triples)):
        examples = [(one, item) for one in _examples(ruling, graph.view.min_score) if (item := _item(one))]
        n_unquoted += not examples and (ruling.is_accepted or ruling.is_rejected)
        for example, item in examples:
            items = records[_text(example.source)].setdefault(example.listed_under, [])
            items += [item] * (item not in items)
    counts = Counter(dict.fromkeys(_LISTS, 0))
    for text, lists in records.items():
        counts.update({name: len(items) for name, items in lists.items()})
        file.write(f"{to_json({'text': text, **lists})}\n".encode())
    return {
        "records": len(records),
        **{what: counts[name] for name, what in _LISTS.items() if counts[name] or name in ("spo_list", "rejected")},
        "edges left out, as no text states them": n_unquoted,
    }


def _examples(ruling: Ruling, min_score: float) -> Iterator[_Example]:
    yield from (_Example("spo_list", verdict, quote.source) for quote, verdict in ruling.quotes)
    for one in ruling.kept:
        if ruling.is_accepted and not one.is_negated:
            yield _Example("spo_list", one, one.source)
        elif one.is_negated and ruling.denial and ruling.denial.verdict == CONFIRM:
            yield _Example("denied", one, one.source)
    for one, verdict in ruling.left_out:
        if one.score < min_score and one not in ruling.kept:
            continue
        if verdict.verdict == DISMISS:
            yield _Example("dismissed", one, one.source)
        elif verdict.verdict == REJECT and not one.is_negated:
            yield _Example("rejected", one, one.source)


def _text(source: Source) -> str:
    """As the model reads a passage."""
    return "@".join([*source["section"], tidy(source["text"])])


def _item(example: _Example) -> dict[str, Any] | None:
    """Names are as this text has them. A heading's are without the markup that the file may have."""
    _, fact, source = example
    text = _text(source)
    spellings = [[source["subject_text"], fact.subject], [source["object_text"], fact.object]]
    if isinstance(fact, Verdict) and fact.counterpart:
        # Where a corrected name is not in the text, the words that are marked are the wrong ones.
        spellings = [
            [written, name] if name in fact.counterpart or identity(written) == identity(name) else [name]
            for written, name in spellings
        ]
    subject, obj = (next((name for name in map(tidy, names) if name and name in text), None) for names in spellings)
    if not (subject and obj):
        return None
    item: dict[str, Any] = {
        "subject": subject,
        "subject_type": fact.subject_type,
        "predicate": fact.predicate,
        "object": {"@value": obj},
        "object_type": {"@value": fact.object_type},
    }
    if "qualifiers" in source and example.listed_under in ("spo_list", "denied"):
        item["qualifiers"] = [{"kind": one["kind"], "text": _as_in(text, one)} for one in source["qualifiers"]]
    return item


def _as_in(text: str, qualifier: Qualifier) -> str:
    """Training looks for it in the text, where a heading has lost its markup and a quote has not."""
    return words if (words := words_of(qualifier)) in text else tidy(qualifier["text"])
