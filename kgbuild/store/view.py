"""How the stored statements are shown as a graph."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from kgbuild.core.batching import grouped
from kgbuild.core.meanings import Meanings, meanings_from
from kgbuild.text.name_keys import name_key, name_keys


@dataclass(frozen=True)
class View:
    name: str
    min_score: float
    aliases: dict[str, str] = field(default_factory=dict)
    """The name to show, by the `name_key` of each alias."""
    distinct: list[list[str]] = field(default_factory=list)
    """Pairs of keys that a person said are two things. They are not suggested again."""
    codes: str = ""
    """The digest of the code tables, under which the store has their rows. Empty if there are none."""
    own_meanings: dict[str, Any] = field(default_factory=dict)
    """What the last run's schema declared, so that no command needs the model to know it."""

    @cached_property
    def meanings(self) -> Meanings:
        return meanings_from(self.own_meanings)

    def shown(self, spelling: str) -> str:
        """The spelling itself, or the name that the alias table gives it."""
        return self.aliases.get(name_key(spelling), spelling) if self.aliases else spelling

    def key(self, spelling: str) -> str:
        """Equal for all the spellings of one node."""
        return name_key(self.shown(spelling))

    def keys(self, spellings: Sequence[str]) -> list[str]:
        return [key for _, key, _ in self.keyed(spellings)]

    def keyed(self, spellings: Sequence[str]) -> Iterator[tuple[str, str, str]]:
        """Each spelling with its `key` and as it is `shown`. Much quicker than asking one by one."""
        for spelling, key in zip(spellings, name_keys(spellings), strict=True):
            name = self.aliases.get(key)
            yield (spelling, key, spelling) if name is None else (spelling, name_key(name), name)

    def aliases_of(self, key: str) -> list[str]:
        """The keys of the names that the alias table merges into that node."""
        return self._aliases_by_key.get(key, [])

    @cached_property
    def _aliases_by_key(self) -> dict[str, list[str]]:
        return grouped(sorted(self.aliases), lambda alias: name_key(self.aliases[alias]))

    def at(self, min_score: float | None) -> "View":
        return self if min_score is None else replace(self, min_score=min_score)
