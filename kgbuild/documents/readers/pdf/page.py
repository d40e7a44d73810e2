"""What is printed on a page. Lengths are in points, from the top left corner as the text is read."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

UNKNOWN = "\ufffd"


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def area(self) -> float:
        return self.width * self.height

    @property
    def centre_x(self) -> float:
        return (self.left + self.right) / 2

    @property
    def centre_y(self) -> float:
        return (self.top + self.bottom) / 2

    def grown(self, margin: float) -> "Box":
        return Box(self.left - margin, self.top - margin, self.right + margin, self.bottom + margin)

    def holds(self, other: "Box") -> bool:
        """Whether the other's centre lies inside."""
        return self.left <= other.centre_x <= self.right and self.top <= other.centre_y <= self.bottom

    def shared_width(self, other: "Box") -> float:
        """Negative for a gap."""
        return min(self.right, other.right) - max(self.left, other.left)

    def meets(self, other: "Box") -> bool:
        return self.shared_width(other) >= 0 and self.top <= other.bottom and other.top <= self.bottom


def around(boxes: Iterable[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))


class Weight(IntEnum):
    REGULAR = 0
    GOTHIC = 1
    """黑体, which Chinese print uses as Western print uses bold."""
    BOLD = 2


class Style(NamedTuple):
    face: str
    size: float
    weight: Weight


@dataclass(slots=True)
class Glyph:
    text: str
    left: float
    right: float
    baseline: float
    style: Style
    after_blank: bool = False
    """Whether the file has a blank before it."""
    order: int = 0
    """Its place among the page's characters in the file."""

    @property
    def centre_x(self) -> float:
        return (self.left + self.right) / 2


@dataclass
class Page:
    """A printed page is two of these if a part of it is turned, as a wide table often is."""

    number: int
    width: float
    height: float
    glyphs: list[Glyph] = field(default_factory=list)
    """In the file's order."""
    rules: list[Box] = field(default_factory=list)
    """Horizontal lines."""
    walls: list[Box] = field(default_factory=list)
    """Vertical lines."""
    fills: list[Box] = field(default_factory=list)
    """Shaded rectangles."""
    shapes: list[Box] = field(default_factory=list)
    """Whatever else is drawn."""
    pictures: list[Box] = field(default_factory=list)
    is_scanners_text: bool = False
    """Whether its text layer shows itself to be a scanner's own OCR."""
    quarter_turns: int = 0
    """How far its text is turned anticlockwise in the file."""


def is_hanzi(character: str) -> bool:
    return "\u3400" <= character <= "\u9fff" or "\U00020000" <= character <= "\U0003ffff"
