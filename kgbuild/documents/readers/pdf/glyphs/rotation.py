"""From a file's coordinates to those of a reader who has turned the page so that its text is upright."""

from typing import NamedTuple

from kgbuild.documents.readers.pdf.page import Box

Bounds = tuple[float, float, float, float]
"""Left, bottom, right and top, as the file counts them."""


class Frame(NamedTuple):
    bounds: Bounds
    quarter_turns: int

    def point(self, x: float, y: float) -> tuple[float, float]:
        left, bottom, right, top = self.bounds
        match self.quarter_turns:
            case 0:
                return x - left, top - y
            case 1:
                return y - bottom, x - left
            case 2:
                return right - x, y - bottom
        return top - y, right - x

    def box(self, left: float, bottom: float, right: float, top: float) -> Box:
        (x0, y0), (x1, y1) = self.point(left, top), self.point(right, bottom)
        return Box(min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1))

    @property
    def page(self) -> Box:
        return self.box(*self.bounds)
