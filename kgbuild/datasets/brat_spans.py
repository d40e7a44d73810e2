"""Finding brat's spans in a text that may have passed through an editor since it was labelled."""

import re
from collections.abc import Collection
from typing import NamedTuple, Self

from kgbuild.core.statements import Range
from kgbuild.datasets.labelled import Entity, entity_at
from kgbuild.datasets.offsets import Ruler, code_points, same_name, utf16
from kgbuild.datasets.omissions import Omissions

_SHIFTS = (-3, -2, -1, 1, 2, 3)
_PUNCTUATION = re.compile(r"[^\w\s]")
_NEEDLESS_SPACE = re.compile(r"(?<![A-Za-z0-9]) | (?![A-Za-z0-9])")


class Span(NamedTuple):
    name: str
    """Its parts, with a space between them."""
    type: str
    parts: list[Range]

    @property
    def extent(self) -> Range:
        return min(start for start, _ in self.parts), max(end for _, end in self.parts)

    def fits(self, ruler: Ruler) -> bool:
        """One mark may have been replaced by another, and what looked like the name's second line may be a stray."""
        found = "".join(ruler.read(*part) for part in self.parts)
        return found == self.name or any(
            same_name(_PUNCTUATION.sub(".", found), _PUNCTUATION.sub(".", name))
            for name in (self.name, self.name.partition("\n")[0])
        )

    def shifted(self, by: int) -> Self:
        return self._replace(parts=[(start + by, end + by) for start, end in self.parts])


def as_annotated(text: str, spans: Collection[Span]) -> Ruler:
    """The offsets may or may not count carriage returns and a byte-order mark, as files pass through editors."""
    unix, n_fitting = text.replace("\r\n", "\n"), {}
    forms = dict.fromkeys(mark + form for form in (text, unix, unix.replace("\n", "\r\n")) for mark in ("", "\ufeff"))
    for ruler in (Ruler(form, unit) for unit in (code_points, utf16) for form in forms):
        n_fitting[ruler] = sum(span.fits(ruler) for span in spans)
        if n_fitting[ruler] == len(spans):
            break
    return max(n_fitting, key=n_fitting.__getitem__)


def entity_of(span: Span, ruler: Ruler, source: str, omissions: Omissions) -> tuple[Entity, Range | None]:
    """With the part of the text that is in doubt, if the name is no run of the text.

    Such a name is kept, so that its relations count as missed, and training lists them as not learnt.
    """
    if not span.fits(ruler):
        nearby = [moved for moved in map(span.shifted, _SHIFTS) if moved.fits(ruler)]
        if len(nearby) != 1:
            omissions.add("Names that are not at their offsets, and cannot be learnt", source)
            return entity_at(span.name, span.type, span.extent[0]), (0, len(ruler.text))
        omissions.add("Names that were found a few characters from their offsets", source)
        span = nearby[0]
    start, end = ruler.place(*span.extent) or span.extent
    parts = [ruler.read(*part) for part in sorted(span.parts)]
    if same_name(ruler.text[start:end], "".join(parts)):
        return entity_at(ruler.text[start:end], span.type, start), None
    omissions.add("Names with other words between their parts, which cannot be learnt", source)
    return entity_at(_NEEDLESS_SPACE.sub("", " ".join(map(str.strip, parts))), span.type, start), (start, end)
