"""Which predicates may join which types of entity."""

from functools import cached_property
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, Field

from kgbuild.core.settings import Settings, locate_yaml, read_settings


def _usable_as_label(name: str) -> str:
    # Cypher decodes escapes inside backticks, so neither character can be quoted safely.
    if not 0 < len(name) <= 100 or not name.isprintable() or "`" in name or "\\" in name:
        raise ValueError(f"{name!r} must be 1 to 100 printable characters, with no backtick or backslash")
    return name


Label = Annotated[str, AfterValidator(_usable_as_label)]


class Schema(Settings):
    relations: dict[Label, Annotated[list[tuple[Label, Label]], Field(min_length=1)]] = Field(min_length=1)
    """Each predicate's (subject type, object type) signatures."""

    @cached_property
    def signatures(self) -> list[tuple[str, str, str]]:
        return [(subject, name, obj) for name, pairs in self.relations.items() for subject, obj in pairs]

    @cached_property
    def predicates(self) -> list[str]:
        return list(self.relations)

    @cached_property
    def types(self) -> list[str]:
        return list(dict.fromkeys(kind for subject, _, obj in self.signatures for kind in (subject, obj)))


def locate_schema(name: str, base: Path = Path()) -> Path:
    return locate_yaml(name, "schema", "pipelines/schemas", base)


def load_schema(name: str, base: Path = Path()) -> Schema:
    return read_settings(locate_schema(name, base), Schema)
