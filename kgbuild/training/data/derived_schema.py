"""A schema from the data, for a recipe that names none."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from pydantic import ValidationError

from kgbuild.core.errors import KgbuildError
from kgbuild.core.schema import Schema
from kgbuild.core.settings import describe
from kgbuild.datasets.labelled import Record, Triple
from kgbuild.model.torch_model import NetworkModel

UNTYPED = "实体"

_Relations = Mapping[str, Sequence[tuple[str, str]]]
_MOST_ASKED = 100


def derive_schema(records: Iterable[Record]) -> Schema:
    """Every signature that occurs, the commonest first. Where a predicate's triples never give types, there is one."""
    triples = [triple for record in records for triple in record.triples]
    if not triples:
        raise KgbuildError("The training data has no relations.")
    return _schema(_signatures(triples))


def extend_schema(model: NetworkModel, records: Sequence[Record]) -> Schema:
    """The model's schema, and what the records add to it. Types that a new predicate lacks are asked of the model."""
    known = model.schema.relations
    added = [(record.text, triple) for record in records for triple in record.triples if not _fits(triple, known)]
    typed = {triple.predicate for _, triple in added if triple.subject_type and triple.object_type}
    triples = [triple for _, triple in added if triple.subject_type and triple.object_type]
    for predicate in sorted({triple.predicate for _, triple in added} - typed.difference(known)):
        own = [(text, triple) for text, triple in added if triple.predicate == predicate]
        subject, obj = known[predicate][0] if predicate in known else _usual_types(model, own[:_MOST_ASKED])
        triples += [
            t._replace(subject_type=t.subject_type or subject, object_type=t.object_type or obj) for _, t in own
        ]
    return united(model.schema, _schema(_signatures(triples))) if triples else model.schema


def united(first: Schema, second: Schema) -> Schema:
    names = dict.fromkeys([*first.relations, *second.relations])
    both = {name: [*first.relations.get(name, []), *second.relations.get(name, [])] for name in names}
    return _schema({name: list(dict.fromkeys(signatures)) for name, signatures in both.items()})


def _fits(triple: Triple, relations: _Relations) -> bool:
    return any(
        triple.subject_type in (None, subject) and triple.object_type in (None, obj)
        for subject, obj in relations.get(triple.predicate, [])
    )


def _usual_types(model: NetworkModel, stated: Sequence[tuple[str, Triple]]) -> list[str]:
    """For the subjects and for the objects: the type that the model gives to most of them, if there is one."""
    found = model.find_mentions(model.encode([text[: model.max_chars] for text, _ in stated]))
    votes = Counter[str](), Counter[str]()
    for mentions, (_, triple) in zip(found, stated, strict=True):
        types = {mention.name: mention.types[0] for mention in mentions}
        for counts, end in zip(votes, triple.ends, strict=True):
            counts[types.get(end.name, UNTYPED)] += 1
    return [next((kind for kind in counts if 2 * counts[kind] > len(stated)), UNTYPED) for counts in votes]


def _signatures(triples: Iterable[Triple]) -> _Relations:
    seen = defaultdict[str, Counter[tuple[str | None, str | None]]](Counter)
    for triple in triples:
        seen[triple.predicate][triple.subject_type, triple.object_type] += 1
    relations = {}
    for predicate in sorted(seen):
        signatures = [signature for signature, _ in seen[predicate].most_common()]
        typed = [(subject, obj) for subject, obj in signatures if subject and obj]
        relations[predicate] = typed or [(subject or UNTYPED, obj or UNTYPED) for subject, obj in signatures]
    return relations


def _schema(relations: _Relations) -> Schema:
    try:
        return Schema.model_validate({"relations": relations})
    except ValidationError as error:
        raise KgbuildError(f"The data's labels make no schema: {describe(error)}.") from error
