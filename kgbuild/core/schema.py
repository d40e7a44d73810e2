"""Which predicates may join which types of entity, and what they mean."""

from collections.abc import Container
from functools import cached_property
from pathlib import Path
from typing import Annotated, Self

from pydantic import Field, model_validator

from kgbuild.core.meanings import (
    BUNDLED_SCHEMA,
    Label,
    Meanings,
    PredicateMeaning,
    QualifierMeaning,
    TypeMeaning,
    bundled_meanings,
    meanings_from,
)
from kgbuild.core.settings import Settings, locate_yaml, read_settings


class Schema(Settings):
    relations: dict[Label, Annotated[list[tuple[Label, Label]], Field(min_length=1)]] = Field(min_length=1)
    """Each predicate's (subject type, object type) signatures."""
    qualifiers: dict[Label, QualifierMeaning] = Field(default={})
    """The kinds that a model of this schema finds."""
    predicate_meanings: dict[Label, PredicateMeaning] = Field(default={})
    """Only what this schema declares, like `type_meanings`. Read `meanings`, which has the inherited ones too."""
    type_meanings: dict[Label, TypeMeaning] = Field(default={})

    @model_validator(mode="after")
    def _names_its_own_labels(self) -> Self:
        predicates = [
            *self.predicate_meanings,
            *(name for meaning in self.predicate_meanings.values() for name in meaning.opposes),
            *(name for meaning in self.qualifiers.values() for name in meaning.predicates or ()),
        ]
        # A copy of the bundled schema may drop relations and keep their meanings.
        unknown = set(predicates) - {*self.predicates, *bundled_meanings().predicate_meanings}
        unknown |= set(self.type_meanings) - {*self.types, *bundled_meanings().type_meanings}
        if unknown:
            raise ValueError(f"'{min(unknown)}' is given a meaning, but no relation has it")
        if taken := set(self.qualifiers) & {*self.predicates, *self.types}:
            raise ValueError(f"the qualifier '{min(taken)}' has the name of a predicate or a type")
        return self

    @cached_property
    def signatures(self) -> list[tuple[str, str, str]]:
        return [(subject, name, obj) for name, pairs in self.relations.items() for subject, obj in pairs]

    @cached_property
    def predicates(self) -> list[str]:
        return list(self.relations)

    @cached_property
    def types(self) -> list[str]:
        return list(dict.fromkeys(kind for subject, _, obj in self.signatures for kind in (subject, obj)))

    @cached_property
    def joinable(self) -> list[list[bool]]:
        """[n_types][n_types]: whether some predicate takes such a subject and such an object."""
        joined = {(subject, obj) for subject, _, obj in self.signatures}
        return [[(subject, obj) in joined for obj in self.types] for subject in self.types]

    @cached_property
    def own_meanings(self) -> Meanings:
        return Meanings(**{name: getattr(self, name) for name in Meanings.model_fields})

    @cached_property
    def meanings(self) -> Meanings:
        return meanings_from(self.own_meanings.declared())

    def within(self, model: "Schema") -> "Schema":
        """This schema's relations that `model` has, with all the model's qualifiers, and its meanings under these."""
        relations = {
            name: shared
            for name, pairs in self.relations.items()
            if (shared := [pair for pair in pairs if pair in model.relations.get(name, ())])
        }
        meanings = dict(self.own_meanings.over(model.own_meanings))
        meanings["qualifiers"] = {kind: meanings["qualifiers"][kind] for kind in model.qualifiers}
        # Not checked again, as the model's meanings may name predicates that are left out.
        return Schema.model_construct(relations=relations, **meanings)

    def with_qualifiers(self, kinds: Container[str]) -> "Schema":
        """Without its other kinds."""
        kept = {kind: meaning for kind, meaning in self.qualifiers.items() if kind in kinds}
        return Schema.model_validate(self.model_dump(exclude_defaults=True) | {"qualifiers": kept})

    def for_extraction(self) -> list[object]:
        """All of the schema that can change a document's statements. How they are shown is no part of it."""
        predicates = map(self.meanings.predicate, self.predicates)
        return [
            self.relations,
            [(one.role, one.opposes, one.reversed) for one in predicates],
            [self.meanings.type(name).role for name in self.types],
            [(kind, one.limits, one.predicates) for kind, one in self.qualifiers.items()],
        ]


def locate_schema(name: str, base: Path = Path()) -> Path:
    return locate_yaml(name, "schema", "pipelines/schemas", base)


def load_schema(name: str, base: Path = Path()) -> Schema:
    path = locate_schema(name, base)
    schema = read_settings(path, Schema)
    # Every schema inherits these meanings. A model that kept a copy would miss later corrections to them.
    return Schema(relations=schema.relations, qualifiers=schema.qualifiers) if path == BUNDLED_SCHEMA else schema
