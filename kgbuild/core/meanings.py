"""What a schema's predicates, types and qualifiers mean. The code asks for a role here, and never for a name."""

import sys
from collections.abc import Iterator
from functools import cache, cached_property
from typing import Annotated, Any, Literal, NamedTuple, TypeVar

from pydantic import AfterValidator, Field, model_serializer

from kgbuild.core.files import bundled
from kgbuild.core.settings import Settings, read_bundled

BUNDLED_SCHEMA = bundled("pipelines") / "schemas" / "medical.yaml"

PredicateRole = Literal["treats", "forbids", "cautions", "interacts", "blames", "classifies", "names"]
TypeRole = Literal["drug", "dose", "disease", "symptom", "cause", "group", "measure"]
WARNS: tuple[PredicateRole, ...] = ("forbids", "cautions", "interacts")
"""The roles that warn against a drug."""


def _usable_as_label(name: str) -> str:
    # Cypher decodes escapes inside backticks, so neither character can be quoted safely.
    if not 0 < len(name) <= 100 or not name.isprintable() or "`" in name or "\\" in name:
        raise ValueError(f"{name!r} must be 1 to 100 printable characters, with no backtick or backslash")
    return name


Label = Annotated[str, AfterValidator(_usable_as_label)]


class _Meaning(Settings):
    english: str = ""

    @model_serializer
    def _declared(self) -> dict[str, Any]:
        """What is left out is inherited, so a default must not be written in its place."""
        return {name: value for name, value in self if name in self.model_fields_set}


class PredicateMeaning(_Meaning):
    """`pipelines/schemas/medical.yaml` explains each key, as it does those of types and qualifiers."""

    role: PredicateRole | None = None
    opposes: list[Label] = Field(default=[])
    reversed: bool = False
    order: int = sys.maxsize
    asked_by: list[str] = Field(default=[])


class TypeMeaning(_Meaning):
    role: TypeRole | None = None


class QualifierMeaning(_Meaning):
    chinese: str = ""
    limits: bool = False
    predicates: list[Label] | None = None


class Opposite(NamedTuple):
    """A predicate that speaks against another."""

    predicate: str
    is_reversed: bool
    """Whether it runs the other way round: from the drug to the disease, where a treatment runs to the drug."""
    disputes: bool
    """False for a caution. That is shown beside a treatment, which still stands."""


class Meanings(Settings):
    predicate_meanings: dict[Label, PredicateMeaning] = Field(default={})
    type_meanings: dict[Label, TypeMeaning] = Field(default={})
    qualifiers: dict[Label, QualifierMeaning] = Field(default={})

    def predicate(self, name: str) -> PredicateMeaning:
        return self.predicate_meanings.get(name, _PLAIN_PREDICATE)

    def type(self, name: str) -> TypeMeaning:
        return self.type_meanings.get(name, _PLAIN_TYPE)

    def predicates_with(self, *roles: PredicateRole) -> list[str]:
        return [name for name, meaning in self.predicate_meanings.items() if meaning.role in roles]

    def types_with(self, *roles: TypeRole) -> list[str]:
        return [name for name, meaning in self.type_meanings.items() if meaning.role in roles]

    @cached_property
    def figures(self) -> frozenset[str]:
        """The types whose names differ in little but their numbers, such as doses and rates."""
        return frozenset(self.types_with("dose", "measure"))

    @cached_property
    def conditions(self) -> frozenset[str]:
        """The kinds of qualifier that limit a fact."""
        return frozenset(kind for kind, meaning in self.qualifiers.items() if meaning.limits)

    @cached_property
    def opposites(self) -> dict[str, list[Opposite]]:
        """By the predicate that they oppose. Extraction, the graph and the explorer all take their conflicts here."""
        found: dict[str, list[Opposite]] = {}
        for name, meaning in self.predicate_meanings.items():
            for opposed in meaning.opposes:
                found.setdefault(opposed, []).append(Opposite(name, meaning.reversed, meaning.role != "cautions"))
        return found

    def against(self, subject: str, predicate: str, obj: str) -> list[tuple[str, str, str]]:
        """The triples between the same two ends that would contradict it."""
        return [
            (obj, one.predicate, subject) if one.is_reversed else (subject, one.predicate, obj)
            for one in self.opposites.get(predicate, ())
            if one.disputes
        ]

    def disputing(self) -> Iterator[tuple[str, Opposite]]:
        """Each predicate, with each other one that cannot hold together with it."""
        return ((name, one) for name, opposites in self.opposites.items() for one in opposites if one.disputes)

    def over(self, inherited: "Meanings") -> "Meanings":
        """A predicate or type keeps each inherited key that it does not give. A qualifier is replaced whole."""
        return Meanings(
            predicate_meanings=_merged(inherited.predicate_meanings, self.predicate_meanings),
            type_meanings=_merged(inherited.type_meanings, self.type_meanings),
            qualifiers=inherited.qualifiers | self.qualifiers,
        )

    def declared(self) -> dict[str, Any]:
        """As plain JSON, for `meanings_from`."""
        return self.model_dump(include=set(Meanings.model_fields), exclude_defaults=True)


_PLAIN_PREDICATE, _PLAIN_TYPE = PredicateMeaning(), TypeMeaning()
M = TypeVar("M", bound=_Meaning)


def _merged(inherited: dict[str, M], own: dict[str, M]) -> dict[str, M]:
    return inherited | {name: inherited.get(name, one).model_copy(update=one.model_dump()) for name, one in own.items()}


@cache
def bundled_meanings() -> Meanings:
    fields = read_bundled(BUNDLED_SCHEMA)
    return Meanings.model_validate({name: fields[name] for name in Meanings.model_fields})


def meanings_from(declared: dict[str, Any] | None) -> Meanings:
    """Over the bundled ones, so that a model or store that declares nothing keeps the guard against harm."""
    return Meanings.model_validate(declared).over(bundled_meanings()) if declared else bundled_meanings()
