"""The outline that a file states itself."""

import re
from collections import defaultdict

import pypdfium2 as pdfium

from kgbuild.documents.outline.numbering import read_number
from kgbuild.documents.repair.characters import as_printed
from kgbuild.text.spelling import folded


class Bookmarks:
    def __init__(self, pdf: pdfium.PdfDocument) -> None:
        self._by_page = defaultdict[int, list[tuple[str, int]]](list)
        for bookmark in pdf.get_toc():
            destination = bookmark.get_dest()
            index = destination.get_index() if destination else None
            if index is not None and (title := _key(as_printed(bookmark.get_title()))):
                self._by_page[index + 1].append((title, bookmark.level))

    def take(self, text: str, page: int) -> int | None:
        """The level of the bookmark that this text is, from 0. A bookmark may point at the foot of the page before."""
        key = _key(text)
        for marks in (self._by_page[page], self._by_page[page - 1]):
            for index, (title, level) in enumerate(marks):
                if title == key:
                    del marks[index]
                    return level
        return None


def _key(title: str) -> str:
    number = read_number(title)
    return re.sub(r"\W", "", folded(title[number.length if number else 0 :]))
