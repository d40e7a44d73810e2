"""A table's columns, and which of them a piece of text is in."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise

from kgbuild.documents.readers.pdf.layout.lines import Line, build_lines, whole_lines
from kgbuild.documents.readers.pdf.page import Box, Glyph
from kgbuild.documents.readers.pdf.tables.table import Cells

_SAME_WALL = 5.0


class Grid:
    """A border goes by the number of the column on its left."""

    def __init__(self, edges: list[float], walls: Sequence[Box]) -> None:
        self.edges = edges
        self.n_columns = len(edges) - 1
        self.centres = [(left + right) / 2 for left, right in pairwise(edges)]
        self._walls = [[wall for wall in walls if abs(wall.left - x) <= _SAME_WALL] for x in edges[1:-1]]

    def column_at(self, x: float) -> int:
        return bisect_right(self.edges, x, 1, self.n_columns) - 1

    def is_walled(self, border: int, y: float) -> bool:
        return any(wall.top < y < wall.bottom for wall in self._walls[border])

    def has_walls(self, y: float) -> bool:
        return any(self.is_walled(border, y) for border in range(self.n_columns - 1))

    def merged_columns(self, y: float, pieces: Sequence[Line]) -> list[range]:
        """The columns of each cell at this height, where a line that is drawn elsewhere is left out."""
        starts = [0]
        for border, x in enumerate(self.edges[1:-1]):
            is_crossed = any(piece.left + 2 < x < piece.right - 2 for piece in pieces)
            is_left_out = self._walls[border] and not self.is_walled(border, y)
            if not (is_left_out and (is_crossed or self.has_walls(y))):
                starts.append(border + 1)
        return [range(start, end) for start, end in pairwise([*starts, self.n_columns])]

    def reaches_across(self, piece: Line) -> bool:
        """Well into another column, and through no drawn line."""
        borders = range(self.column_at(piece.left + piece.size), self.column_at(piece.right - piece.size))
        return any(not self._walls[border] for border in borders)

    def sorted_out(self, pieces: Sequence[Line]) -> Cells:
        """A piece is cut at a drawn border, or at a gap just where a column starts. Otherwise it stays whole."""
        glyphs: list[list[Glyph]] = [[] for _ in range(self.n_columns)]
        for piece in pieces:
            column = self.column_at(piece.glyphs[0].centre_x)
            for before, glyph in pairwise([piece.glyphs[0], *piece.glyphs]):
                own = self.column_at(glyph.centre_x)
                is_at_gap = glyph.left - before.right > 0.2 * piece.size and abs(glyph.left - self.edges[own]) < 3
                if own > column and (is_at_gap or self.is_walled(own - 1, piece.box.centre_y)):
                    column = own
                glyphs[column].append(glyph)
        return [lines_of(own) for own in glyphs]

    def margins(self, columns: Cells) -> list[float]:
        """How far right each column's text may reach."""
        margins = []
        for lines, (left, right) in zip(columns, pairwise(self.edges), strict=True):
            size = lines[0].size if lines else 0
            reach = max((line.right for line in lines if line.right < right + 2), default=right)
            padding = min((line.left for line in lines), default=left) - left
            margins.append(max(reach, right - min(max(padding, 0.5 * size), 1.5 * size) - 0.5 * size))
        return margins


def lines_of(glyphs: Sequence[Glyph]) -> list[Line]:
    return [line for line in whole_lines(build_lines(glyphs)) if line.text]
