"""PDF files that have a text layer."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import pypdfium2 as pdfium

from kgbuild.core.errors import UnreadableFile
from kgbuild.documents.document import Document, Paragraph, TextBuilder
from kgbuild.documents.lines import Line, join_lines

# Fonts often map 高 to the radical ⾼ that shares its glyph. PDFium gives a hyphen at a line's end as U+FFFE.
_AS_PRINTED = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0x2F00, 0x2FD6)} | {0xFFFE: "-"}
_PAGE_NUMBER = re.compile(
    r"(?i)[-–—·•\s]*(?:第|page|p\.)?\s*(?:\d+|[ivx]+)\s*页?[\s,，]*(?:(?:/|of|共|/\s*共)\s*\d+\s*页?)?[-–—·•\s]*"
)
_MARGIN, _OUTER_MARGIN = 0.15, 0.07
_HEADING_SIZE = 1.15


class _PdfLine(NamedTuple):
    text: str
    right: float
    height: float
    """Of its letters, in points."""
    position: float
    """From 0 at the foot of the page to 1 at its top."""


def read_pdf(data: bytes) -> Document:
    try:
        pdf = pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        if "password" in str(error).lower():
            raise UnreadableFile("it is encrypted; save a copy with no password") from error
        raise
    with pdf:
        pages, pictured = zip(*(_read_page(page) for page in pdf), strict=True)
    sizes = Counter[float]()
    for line in (line for page in pages for line in page):
        sizes[line.height] += len(line.text)
    body_size = max(sizes, key=sizes.__getitem__, default=0)
    bodies = _without_furniture(pages, body_size)
    if not any(bodies):
        raise UnreadableFile("it has no text layer, so it is probably scanned; run OCR on it first")

    heading_sizes = sorted((size for size in sizes if size > _HEADING_SIZE * body_size), reverse=True)
    text, lines, page_starts = TextBuilder(), [], []
    for body in bodies:
        page_starts.append(text.length)
        margin = max((line.right for line in body), default=0) - 1.5 * body_size
        is_justified = sum(line.right >= margin for line in body) >= 3
        for line in body:
            level = (
                heading_sizes.index(line.height) + 1 if line.height in heading_sizes and "。" not in line.text else None
            )
            reaches_margin = is_justified and line.right >= margin and len(line.text) > 12
            lines.append(Line(Paragraph(text.add(line.text), level), reaches_margin=reaches_margin))
    n_scanned = sum(has_picture and not body for has_picture, body in zip(pictured, bodies, strict=True))
    warnings = [f"{n_scanned} of its {len(pages)} pages are pictures with no text layer"] if n_scanned else []
    return Document(text.text, join_lines(lines), page_starts=page_starts, warnings=warnings)


def _read_page(page: pdfium.PdfPage) -> tuple[list[_PdfLine], bool]:
    """The page's lines, and whether it has a picture."""
    characters = page.get_textpage()
    _, foot, _, top = page.get_bbox()
    lines = []
    for match in re.finditer(r"\S(?:[^\r\n]*\S)?", characters.get_text_range()):
        first, last = (
            pdfium.raw.FPDFText_GetCharIndexFromTextIndex(characters, index)
            for index in (match.start(), match.end() - 1)
        )
        samples = range(max(first, 0), max(last, first, 0) + 1, max(1, (last - first) // 4))
        boxes = [characters.get_charbox(index, loose=True) for index in (*samples, max(last, 0))]
        height = sorted(round(box[3] - box[1]) for box in boxes)[len(boxes) // 2]
        position = ((boxes[0][1] + boxes[0][3]) / 2 - foot) / (top - foot)
        lines.append(_PdfLine(match[0].translate(_AS_PRINTED), boxes[-1][2], height, position))
    has_picture = next(page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE]), None) is not None
    page.close()
    return lines, has_picture


def _without_furniture(pages: Sequence[list[_PdfLine]], body_size: float) -> list[list[_PdfLine]]:
    """Page numbers and running headers lie in the margin, and are in small print or repeat but for their digits."""
    at_height = defaultdict[int, Counter[str]](Counter)

    def key(line: _PdfLine) -> tuple[int, str]:
        return round(line.position * 200), re.sub(r"[\d\s]+", "", line.text)

    for line in (line for page in pages for line in page):
        at_height[key(line)[0]][key(line)[1]] += 1

    def is_furniture(line: _PdfLine) -> bool:
        from_edge = min(line.position, 1 - line.position)
        if from_edge > _MARGIN:
            return False
        if _PAGE_NUMBER.fullmatch(line.text):
            return True
        if line.height > _HEADING_SIZE * body_size or line.text.endswith("。"):
            return False
        texts = at_height[key(line)[0]]
        repeated = sum(count for count in texts.values() if count > 1)
        return repeated > 0.6 * texts.total() or (from_edge < _OUTER_MARGIN and line.height < body_size)

    return [[line for line in page if not is_furniture(line)] for page in pages]
