"""The cells of an xlsx file, as text.

No library does this. python-calamine gives no number format, and no struck-out or raised text. openpyxl finds no sheet
in Strict Open XML, fails on the empty styles that other programs write, and takes twice as long.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from io import BytesIO
from typing import NamedTuple

from lxml import etree
from lxml.etree import _Element as Element

from kgbuild.documents.readers.office import Package
from kgbuild.documents.repair.superscripts import Span, joined
from kgbuild.documents.repair.symbol_fonts import in_font
from kgbuild.documents.tables.number_formats import shown_number

_X = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"
_LINK_ID = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}id"
_REFERENCE = re.compile(r"\$?([A-Z]{1,3})\$?([0-9]{1,7})")
_BUILT_IN_NUMBERS = {
    **{"1": "0", "2": "0.00", "9": "0%", "10": "0.00%", "11": "0.00E+00"},
    **dict.fromkeys(("3", "37", "38", "41"), "#,##0"),
    **dict.fromkeys(("4", "39", "40", "43"), "#,##0.00"),
}
_ESCAPE = re.compile("_x(?![dD][89a-fA-F])([0-9a-fA-F]{4})_")


class Uncomputed(str):
    """The empty text of a formula whose result the file does not hold, or is an error."""


class StruckOut(str):
    """The text of a cell that is struck out as a whole."""


class Merge(NamedTuple):
    first_row: int
    last_row: int
    column: int
    n_columns: int


@dataclass
class Sheet:
    name: str
    rows: dict[int, dict[int, str]] = field(default_factory=dict)
    """By row from 1, then by column from 0. Only the cells that hold something."""
    merges: list[Merge] = field(default_factory=list)


class _Format(NamedTuple):
    number_format: str = ""
    is_struck: bool = False


def uncomputed_warnings(places: list[str]) -> list[str]:
    """`places` are the rows that have an `Uncomputed` cell."""
    if not places:
        return []
    return [
        f"rows with a formula that has an error or no stored result: {len(places):,}, the first in {places[0]}; "
        "open the file in a spreadsheet program, and save it"
    ]


def visible_sheets(data: bytes) -> list[Sheet]:
    package = Package(data)
    main = package.main_part()
    book, links = package.xml(main), package.links(main)
    settings = book.find(_X + "workbookPr")
    reader = _Reader(
        [_rich_text(item) for item in package.linked(main, "sharedStrings").iterchildren(_X + "si")],
        _formats(package.linked(main, "styles")),
        counts_from_1904=settings is not None and settings.get("date1904") in ("1", "true"),
    )
    return [
        reader.sheet(entry.get("name", ""), package.read(links[entry.get(_LINK_ID)].part))
        for entry in book.iterfind(f"{_X}sheets/{_X}sheet")
        if entry.get("state", "visible") == "visible"
    ]


@dataclass
class _Reader:
    strings: list[str]
    formats: list[_Format]
    counts_from_1904: bool

    def sheet(self, name: str, xml: bytes) -> Sheet:
        sheet, number = Sheet(name), 0
        for _, element in etree.iterparse(BytesIO(xml), tag=(_X + "row", _X + "mergeCell"), resolve_entities=False):
            if element.tag == _X + "row":
                number = int(element.get("r", number + 1))
                if cells := dict(self._cells(element)):
                    sheet.rows[number] = cells
            elif len(corners := _REFERENCE.findall(element.get("ref", ""))) == 2:
                (left, top), (right, bottom) = corners
                sheet.merges.append(Merge(int(top), int(bottom), _column(left), _column(right) - _column(left) + 1))
            element.clear()
        return sheet

    def _cells(self, row: Element) -> Iterator[tuple[int, str]]:
        column = -1
        for cell in row.iterchildren(_X + "c"):
            reference = _REFERENCE.match(cell.get("r", ""))
            column = _column(reference[1]) if reference else column + 1
            style = int(cell.get("s") or 0)
            form = self.formats[style] if style < len(self.formats) else _Format()
            text = self._text(cell, form)
            if text or isinstance(text, Uncomputed):
                yield column, StruckOut(text) if form.is_struck else text

    def _text(self, cell: Element, form: _Format) -> str:
        kind, value = cell.get("t", "n"), cell.findtext(_X + "v")
        if kind == "inlineStr":
            return next(map(_rich_text, cell.iterchildren(_X + "is")), "")
        if kind == "e":
            return Uncomputed()
        if not value:
            is_empty_result = kind == "str" and value is not None
            return "" if is_empty_result or cell.find(_X + "f") is None else Uncomputed()
        if kind == "s":
            return self.strings[int(value)]
        if kind == "b":
            return str(value == "1")
        return self._number(value, form.number_format) if kind == "n" else _unescaped(value)

    def _number(self, value: str, number_format: str) -> str:
        from openpyxl.styles.numbers import is_date_format  # Slow to import.
        from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel

        number = float(value)
        if is_date_format(number_format) and 0 <= number < 2_900_000:
            return str(from_excel(number, MAC_EPOCH if self.counts_from_1904 else WINDOWS_EPOCH))
        return shown_number(value, number_format)


def _column(letters: str) -> int:
    return sum((ord(letter) - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters))) - 1


def _is_struck(font: Element | None) -> bool:
    strike = None if font is None else font.find(_X + "strike")
    return strike is not None and strike.get("val") not in ("0", "false")


def _formats(styles: Element) -> list[_Format]:
    fonts = [_is_struck(font) for font in styles.iterfind(f"{_X}fonts/{_X}font")]
    # The built-in formats of dates, with those of Chinese editions.
    codes = {str(number): "yyyy" for number in (*range(14, 23), *range(27, 37), 45, 47, *range(50, 59))}
    codes |= _BUILT_IN_NUMBERS | {
        own.get("numFmtId"): own.get("formatCode", "") for own in styles.iterfind(f"{_X}numFmts/{_X}numFmt")
    }
    return [
        _Format(codes.get(own.get("numFmtId"), ""), any(fonts[int(own.get("fontId", 0)) :][:1]))
        for own in styles.iterfind(f"{_X}cellXfs/{_X}xf")
    ]


def _rich_text(item: Element) -> str:
    spans, struck = [Span(item.findtext(_X + "t", ""))], ""
    for run in item.iterchildren(_X + "r"):
        settings = {own.tag: own.get("val", "") for own in run.iterfind(f"{_X}rPr/*")}
        text = in_font(run.findtext(_X + "t", ""), settings.get(_X + "rFont", ""))
        if _is_struck(run.find(_X + "rPr")):
            struck += text
        else:
            spans.append(Span(text, settings.get(_X + "vertAlign") == "superscript"))
    text = _unescaped(joined(spans))
    return StruckOut(struck) if struck and not text.strip() else text


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda code: chr(int(code[1], 16)), text)
