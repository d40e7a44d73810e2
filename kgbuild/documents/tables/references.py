"""Cells that point at another: 同上, 同左, or 同ACEI. Each is read as the cell that it means, under its own row."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from kgbuild.core.batching import runs_of
from kgbuild.documents.document import Cell, Paragraph
from kgbuild.documents.tables.cells import MAX_GROWTH_IN_TEXT, MOST_LINES_REPEATED, too_repetitive
from kgbuild.documents.tables.column_words import LONGEST_HEADER
from kgbuild.text.spelling import identity

_NAME = "[^，,；;。]{1,30}?"
_REFERENCE = re.compile(
    rf"[(（]?(?:(?P<mark>[〃″]+|(?i:ditto))|(?:基本|其[他余])?(?:同|参?见|参[照考])\s*(?P<name>{_NAME})"
    rf"|[与和同](?P<like>{_NAME})(?:相同|同|一致))[)）]?\s*(?:$|[，,；;。]\s*)"
)
_ABOVE, _LEFT = ("上", "前", "上述", "上行", "上栏"), ("左", "左侧", "左栏")
# After 同上，但无干咳 a copy would state what the cell denies.
_EXCEPTION = re.compile("[但除无不没少较]")
_N_NAMING_COLUMNS = 3


def with_references_resolved(paragraphs: Sequence[Paragraph]) -> list[Paragraph]:
    if not any(own.cell and _REFERENCE.match(own.prose.text) for own in paragraphs):
        return list(paragraphs)
    resolved: list[Paragraph] = []
    for group in runs_of(paragraphs, _is_in_table):
        resolved += _Table(group).resolved() if group[0].cell else group
    return resolved


def _is_in_table(table: list[Paragraph], own: Paragraph) -> bool:
    """So the cells of each table go together, and each paragraph between them stays on its own."""
    last = table[-1]
    return bool(own.cell and last.cell and own.outer_cells == last.outer_cells and own.cell >= last.cell)


class _Table:
    def __init__(self, paragraphs: Sequence[Paragraph]) -> None:
        self._cells: dict[Cell, list[Paragraph]] = defaultdict(list)
        self._rows: dict[str, list[int]] = defaultdict(list)
        self._columns: dict[str, int] = {}
        self._room = MAX_GROWTH_IN_TEXT * sum(len(own.prose.text) for own in paragraphs)
        self._by_name: dict[tuple[str, int], list[Paragraph]] = {}
        for own in paragraphs:
            assert own.cell
            self._cells[own.cell].append(own)
            if own.role != "body":
                self._columns |= dict.fromkeys(_names(own), own.cell.column)
            elif own.cell.column < _N_NAMING_COLUMNS:
                for name in _names(own):
                    self._rows[name].append(own.cell.row)

    def resolved(self) -> Iterator[Paragraph]:
        for cell, paragraphs in self._cells.items():
            first, text = paragraphs[0], paragraphs[0].prose.text
            reference = _REFERENCE.match(text) if first.role == "body" else None
            rest = "".join(own.prose.text for own in paragraphs)[reference.end() :] if reference else ""
            if reference and not _EXCEPTION.search(rest) and (meant := self._meant(cell, reference)):
                copies = [replace(first, prose=own.prose, depth=own.depth) for own in meant[:MOST_LINES_REPEATED]]
                own_words = [replace(first, prose=first.prose.cut(reference.end(), len(text)))]
                paragraphs[:1] = copies + (own_words if reference.end() < len(text) else [])
                self._room -= sum(len(own.prose.text) for own in copies)
                if self._room < 0:
                    raise too_repetitive(MAX_GROWTH_IN_TEXT)
            yield from paragraphs

    def _meant(self, cell: Cell, reference: re.Match[str]) -> list[Paragraph]:
        name = _key(reference["name"] or reference["like"] or _ABOVE[0])
        if name in _ABOVE:
            return self._at(cell.row - 1, cell.column)
        if name in _LEFT:
            return self._at(cell.row, cell.column - 1) if cell.column > 1 else []
        if name in self._columns:
            return self._at(cell.row, self._columns[name])
        if (name, cell.column) not in self._by_name:
            # A class of drugs has several rows, which must then agree.
            found = filter(None, (self._at(row, cell.column) for row in self._rows.get(name, [])))
            different = {tuple(own.prose.text for own in paragraphs): paragraphs for paragraphs in found}
            self._by_name[name, cell.column] = different.popitem()[1] if len(different) == 1 else []
        return self._by_name[name, cell.column]

    def _at(self, row: int, column: int) -> list[Paragraph]:
        found = self._cells.get(Cell(row, column), [])
        return found if found and found[0].role == "body" else []


def _key(name: str) -> str:
    return re.sub(r"\W|类药?物?$", "", identity(name))


def _names(paragraph: Paragraph) -> set[str]:
    """A（ACEI） goes by either part."""
    text = paragraph.prose.text
    return set() if len(text) > 2 * LONGEST_HEADER else set(map(_key, [text, *re.split("[()（）]", text)])) - {""}
