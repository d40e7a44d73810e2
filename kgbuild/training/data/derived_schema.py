"""A schema from the data, for a recipe that names none."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence

from pydantic import ValidationError

from kgbuild.core.errors import KgbuildError
from kgbuild.core.meanings import Meanings, QualifierMeaning, bundled_meanings
from kgbuild.core.schema import Schema
from kgbuild.core.settings import describe
from kgbuild.datasets.labelled import Record, Triple, kinds_in
from kgbuild.model.torch_model import NetworkModel

UNTYPED = "实体"

_Relations = Mapping[str, Sequence[tuple[str, str]]]
_MOST_ASKED = 100


def derive_schema(records: Sequence[Record]) -> Schema:
    """Every signature that occurs, the commonest first. Where a predicate's triples never give types, there is one."""
    triples = [triple for record in records for triple in record.triples]
    if not triples:
        raise KgbuildError("The training data has no relations.")
    return _schema(_signatures(triples), _kinds(records))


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
    return _extended(model.schema, _signatures(triples), _kinds(records, model.schema.qualifiers))


def united(first: Schema, second: Schema) -> Schema:
    return _extended(first, second.relations, second.own_meanings)


def _extended(schema: Schema, relations: _Relations, meanings: Meanings) -> Schema:
    names = dict.fromkeys([*schema.relations, *relations])
    both = {name: list(dict.fromkeys([*schema.relations.get(name, []), *relations.get(name, [])])) for name in names}
    return _schema(both, meanings.over(schema.own_meanings))


def _kinds(records: Sequence[Record], known: Container[str] = ()) -> Meanings:
    """The records' new kinds of qualifier. One that the bundled schema lacks counts as a condition, to be safe."""
    meanings, condition = bundled_meanings().qualifiers, QualifierMeaning(limits=True)
    # The bundled schema limits a kind to predicates that this data may lack.
    kinds = {kind: meanings.get(kind, condition).model_copy(update={"predicates": None}) for kind in kinds_in(records)}
    return Meanings(qualifiers={kind: meaning for kind, meaning in kinds.items() if kind not in known})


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


def _schema(relations: _Relations, meanings: Meanings) -> Schema:
    try:
        return Schema.model_validate({"relations": relations, **dict(meanings)})
    except ValidationError as error:
        raise KgbuildError(f"The data's labels make no schema: {describe(error)}.") from error
