"""Which heading lies under which. A page states no levels: they follow from bookmarks, numbers and type."""

from collections.abc import Sequence
from typing import NamedTuple

from kgbuild.documents.readers.pdf.markers import DECIMAL

CHAPTERS = {"篇": 4, "章": 3, "节": 2}
TITLE = "title"


class Look(NamedTuple):
    """Headings that look alike are siblings."""

    size: int = 0
    """0 for the size of the text."""
    style: str = ""
    """Of its number."""
    depth: int = 0
    """Of a number such as 2.1.3. Without a number: 1 if it stands out less than bold, 2 if it runs into its text."""
    is_centred: bool = False

    @property
    def rank(self) -> tuple[int, int]:
        return self.size, CHAPTERS.get(self.style, int(self.is_centred))


class Open(NamedTuple):
    look: Look
    number: int = 0
    bookmark: int | None = None
    """Its level in the file's own outline."""


def n_above(stack: Sequence[Open], new: Open) -> int:
    """How many of the open headings the new one lies under."""
    if new.look.style == TITLE:
        return 0
    if new.bookmark is not None:
        return _up_to_last(
            [_is_title(old) or (old.bookmark is not None and old.bookmark < new.bookmark) for old in stack]
        )
    for index, old in enumerate(stack):
        if _ends_its_like(new, old):
            return index
    if new.look.style == DECIMAL and (parent := _up_to_last([old.look.style == DECIMAL for old in stack])):
        return parent
    floor = _up_to_last([_is_title(old) or old.bookmark is not None for old in stack])
    return next((index for index in range(floor, len(stack)) if _outranks(new, stack[index].look)), len(stack))


def _is_title(heading: Open) -> bool:
    return heading.look.style == TITLE


def _up_to_last(flags: Sequence[bool]) -> int:
    return max((index + 1 for index, flag in enumerate(flags) if flag), default=0)


def _ends_its_like(new: Open, old: Open) -> bool:
    if old.look.style != new.look.style:
        return False
    if not new.look.style:
        return old.look == new.look and old.bookmark is None
    if new.look.style == DECIMAL:
        return old.look.depth >= new.look.depth
    return old.look.size <= new.look.size or new.look.style in ("【】", *CHAPTERS) or new.number == old.number + 1


def _outranks(new: Open, old: Look) -> bool:
    look = new.look
    if old.style in CHAPTERS and (look.style in CHAPTERS or old.size >= look.size):
        return CHAPTERS[old.style] < CHAPTERS.get(look.style, 0)
    if look.style == "【】" and not old.style and not old.size:
        return True  # A label's dates and warnings.
    if old.rank != look.rank:
        return old.rank < look.rank
    # A first 一、 may open a list under a bold line.
    return not old.style and (look.style == DECIMAL or new.number > 1 or old.depth > look.depth)
