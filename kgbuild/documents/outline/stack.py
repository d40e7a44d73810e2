"""The headings that are open at one point of a document, the outermost first, and those still to come."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from kgbuild.documents.outline.headings import (
    ITEM,
    Heading,
)

Coming = dict[tuple[str, int | None], Heading]
"""The next heading of each style and level. Under the level None, the next of that style at any level."""


@dataclass
class Open:
    heading: Heading
    level: int
    """Its own, or that of the series which it goes on with."""
    holds_aspects: bool = False
    aspects: set[str] = field(default_factory=set)
    """The titles of the aspects that it follows, and its own."""

    @property
    def style(self) -> str:
        return self.heading.style

    def goes_on(self, coming: Coming) -> bool:
        """Whether its series has another member to come."""
        nexts = (coming.get((self.style, level)) for level in (None, self.level))
        return self.style != ITEM and any(own and own.follows(self.heading) for own in nexts)


def up_to_last(stack: Sequence[Open], is_wanted: Callable[[Open], object]) -> int:
    """How many headings are open up to the innermost that is wanted."""
    return next((n for n in range(len(stack), 0, -1) if is_wanted(stack[n - 1])), 0)


def up_to(stack: Sequence[Open], *styles: str) -> int:
    return up_to_last(stack, lambda old: old.style in styles)


def above_first(stack: Sequence[Open], is_wanted: Callable[[Open], object], start: int = 0) -> int:
    """How many headings are open above the outermost that is wanted, from `start` on."""
    return next((n for n in range(start, len(stack)) if is_wanted(stack[n])), len(stack))


def has_text(heading: Heading, coming: Coming) -> bool:
    return not any(own.is_next(heading) for own in coming.values())
