"""How the stored statements are shown as a graph."""

from dataclasses import dataclass, field, replace

from kgbuild.text.spelling import identity


@dataclass(frozen=True)
class View:
    name: str
    min_score: float
    aliases: dict[str, str] = field(default_factory=dict)
    """The name to show, by the `identity` of each alias."""

    def shown(self, spelling: str) -> str:
        """The spelling itself, or the name that the alias table gives it."""
        return self.aliases.get(identity(spelling), spelling) if self.aliases else spelling

    def key(self, spelling: str) -> str:
        """Equal for all the spellings of one node."""
        return identity(self.shown(spelling))

    def at(self, min_score: float | None) -> "View":
        return self if min_score is None else replace(self, min_score=min_score)
