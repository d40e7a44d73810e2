"""How the stored statements are shown as a graph."""

from dataclasses import dataclass, field, replace


@dataclass(frozen=True)
class View:
    name: str
    min_score: float
    aliases: dict[str, str] = field(default_factory=dict)
    """The name to show, by the `identity` of each alias."""

    def at(self, min_score: float | None) -> "View":
        return self if min_score is None else replace(self, min_score=min_score)
