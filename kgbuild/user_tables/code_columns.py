"""Which columns of a table hold codes, and which their names. The cells decide, since many tables have no header."""

import re
from collections.abc import Iterator
from itertools import pairwise, zip_longest
from typing import NamedTuple

from kgbuild.text.code_systems import has_known_shape
from kgbuild.text.spelling import half_width, identity, tidy
from kgbuild.user_tables.grids import Grid

CODE = re.compile(r"(?=\D*\d)[A-Za-z\d][A-Za-z\d.+†*/_:-]{0,39}")
_CODE_HEADER = re.compile("[编代]码|编号|code|icd|atc|^id$")
_NAME_HEADER = re.compile("名|name|term|title|label|display|desc|术语|描述|诊断|疾病|手术|药品")
_PLAIN_NAME_HEADER = re.compile("name|(中文|标准|疾病|诊断|手术|药品)?名称?")
_OTHER_HEADER = re.compile(
    "序号|行号|拼音|助记|五笔|日期|时间|版本|范围|备注|说明|父|[上下][级位]|parent|broader|date|note|version|^ddd$"
)
_SYSTEM_HEADER = re.compile("system|体系|编码体系")
_HANZI = re.compile("[一-鿿]")
_ROWS_BEFORE_HEADER, _CELLS_TO_JUDGE_BY = 30, 500


class CodeRow(NamedTuple):
    system: str
    """Empty unless the table says."""
    code: str
    name: str


class _Column:
    def __init__(self, number: float, header: str, cells: list[str]) -> None:
        self.number, self.header, self.cells = number, header, cells
        filled = list(filter(None, cells))
        self.n_distinct = len(set(filled))
        self._sample = [half_width(cell) for cell in filled[:: len(filled) // _CELLS_TO_JUDGE_BY + 1]]
        self.is_chinese = self._mostly([bool(_HANZI.search(cell)) for cell in self._sample])
        self.is_known = self._mostly([has_known_shape(cell) for cell in self._sample])
        self.is_called_code = bool(_CODE_HEADER.search(header)) and not self.is_chinese
        is_shaped = self.is_known or self._mostly([bool(CODE.fullmatch(cell)) for cell in self._sample])
        is_count = len(filled) > 1 and all(a.isdecimal() and b == str(int(a[:9]) + 1) for a, b in pairwise(filled))
        self.has_codes = bool(filled) and (self.is_called_code or (is_shaped and not is_count))
        self.has_names = bool(filled) and not is_shaped and not self.is_called_code

    @staticmethod
    def _mostly(answers: list[bool]) -> bool:
        return sum(answers) * 2 > len(answers)


def code_rows(grid: Grid) -> Iterator[CodeRow]:
    columns = [column for column in _columns(grid) if not _OTHER_HEADER.search(column.header)]
    system = next((column for column in columns if _SYSTEM_HEADER.fullmatch(column.header)), None)
    names = [column for column in columns if column.has_names and column is not system]
    codes = [column for column in columns if column.has_codes]
    if not names or not codes:
        return
    main = max(codes, key=lambda column: (column.is_known, column.is_called_code, column.n_distinct))
    # A table can have a pair of columns for each level, or a second column for codes that go with the first.
    for column in [main, *(other for other in codes if other.is_known and other is not main)]:
        named = _names_of(column, names, is_alone=not any(other.is_known for other in codes if other is not column))
        rows = {
            CodeRow(system.cells[number] if system else "", half_width(code), name): None
            for number, (code, name) in enumerate(zip(column.cells, named.cells, strict=True))
            if code and name and len(code) <= 40 and not _HANZI.search(code)
        }
        if column is main or len(rows) <= 1.2 * column.n_distinct:
            yield from rows


def _names_of(codes: _Column, candidates: list[_Column], is_alone: bool) -> _Column:
    """The one whose values go one to one with the codes. Of several, a Chinese one, and the nearest on the right.

    A plain header such as 名称 comes before nearness, unless other columns of codes need names too.
    """

    def merit(names: _Column) -> tuple[object, ...]:
        pairs = {pair for pair in zip(codes.cells, names.cells, strict=True) if all(pair)}
        is_own = len({name for _, name in pairs}) >= 0.7 * codes.n_distinct
        distance = names.number - codes.number
        nearness = -distance if distance > 0 else distance - 0.7
        is_plain, is_name = is_alone and _PLAIN_NAME_HEADER.fullmatch(names.header), _NAME_HEADER.search(names.header)
        is_told = (codes.header, names.header) == ("code", "name") and names.is_chinese
        return distance == 0.5, is_told, is_own, names.is_chinese, bool(is_plain), bool(is_name), nearness

    return max(candidates, key=merit)


def _columns(grid: Grid) -> Iterator[_Column]:
    top = next((number for number, row in enumerate(grid[:_ROWS_BEFORE_HEADER]) if _is_header(row)), None)
    header = [] if top is None else list(map(identity, grid[top]))
    rows = grid if top is None else [row for row in grid[top + 1 :] if row != grid[top]]
    for number, column in enumerate(zip_longest(*rows, fillvalue="")):
        cells = list(map(tidy, column))
        parts = list(map(_code_and_name, cells))
        if sum(bool(code) for code, _ in parts) * 2 > sum(map(bool, cells)):
            yield _Column(number, "", [code for code, _ in parts])
            yield _Column(number + 0.5, "", [name for _, name in parts])
        else:
            yield _Column(number, header[number] if number < len(header) else "", cells)


def _is_header(row: list[str]) -> bool:
    names = [identity(cell[:100]) for cell in row if cell.strip()]
    is_data = any(has_known_shape(cell.strip()) or cell.strip().isdecimal() for cell in row)
    return len(names) > 1 and not is_data and any(map(_CODE_HEADER.search, names))


def _code_and_name(cell: str) -> tuple[str, str]:
    """Both in one cell or line, as in `A01AA01 氟化钠`."""
    (first, _, after), (before, _, last) = cell.partition(" "), cell.rpartition(" ")
    if after and CODE.fullmatch(first) and not has_known_shape(after):
        return first, after
    return (last, before) if before and has_known_shape(last) and not has_known_shape(before) else ("", "")
