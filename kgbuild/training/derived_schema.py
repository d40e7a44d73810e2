"""A schema from the data, for a recipe that names none."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from pydantic import ValidationError

from kgbuild.core.errors import KgbuildError
from kgbuild.core.schema import Schema
from kgbuild.core.settings import describe
from kgbuild.datasets.labelled import Record

UNTYPED = "实体"


def derive_schema(records: Iterable[Record]) -> Schema:
    """Every signature that occurs, the commonest first. Where a predicate's triples never give types, there is one."""
    seen = defaultdict[str, Counter[tuple[str | None, str | None]]](Counter)
    for record in records:
        for triple in record.triples:
            seen[triple.predicate][triple.subject_type, triple.object_type] += 1
    if not seen:
        raise KgbuildError("The training data has no relations.")
    relations = {}
    for predicate in sorted(seen):
        signatures = [signature for signature, _ in seen[predicate].most_common()]
        typed = [(subject, obj) for subject, obj in signatures if subject and obj]
        relations[predicate] = typed or [(subject or UNTYPED, obj or UNTYPED) for subject, obj in signatures]
    try:
        return Schema(relations=relations)
    except ValidationError as error:
        raise KgbuildError(f"The data's labels make no schema: {describe(error)}.") from error
