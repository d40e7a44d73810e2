"""A PDF file as a document."""

from collections.abc import Sequence

import pypdfium2 as pdfium

from kgbuild.core.errors import UnreadableFile
from kgbuild.documents.document import Document
from kgbuild.documents.pdf.apparatus import remove_contents, without_apparatus
from kgbuild.documents.pdf.assembly import assemble
from kgbuild.documents.pdf.bookmarks import Bookmarks
from kgbuild.documents.pdf.codes import repair_codes
from kgbuild.documents.pdf.flow import read_flow
from kgbuild.documents.pdf.furniture import remove_furniture
from kgbuild.documents.pdf.garbling import distrust_fonts, is_garbled, is_scan, without_garbled_lines
from kgbuild.documents.pdf.headings import find_headings
from kgbuild.documents.pdf.lines import build_lines
from kgbuild.documents.pdf.losses import INSTALL_OCR, Losses
from kgbuild.documents.pdf.page import Page
from kgbuild.documents.pdf.paragraphs import Passage, join_paragraphs
from kgbuild.documents.pdf.sheet import Sheet, body_type
from kgbuild.documents.pdf.text_layer import read_text_layer


def read_pdf(data: bytes) -> Document:
    losses = Losses()
    with _opened(data) as pdf:
        pages = _trusted(_text_layers(pdf, losses), pdf, losses)
        bookmarks = Bookmarks(pdf)
    sheets = [Sheet(page, build_lines(page.glyphs)) for page in pages]
    body = body_type(sheets)
    remove_furniture(sheets, body)
    for sheet in sheets:
        sheet.lines, n_lost = without_garbled_lines(sheet.lines)
        losses.unknown_characters += [sheet.page.number] * n_lost
        remove_contents(sheet)
    blocks = list(without_apparatus(join_paragraphs(read_flow(sheets, body, losses), body), body))
    headings = find_headings([block for block in blocks if isinstance(block, Passage)], body, bookmarks)
    document = assemble(blocks, headings, losses)
    if not document.paragraphs:
        raise UnreadableFile(
            next(iter(document.warnings), f"it has no text layer, or no text in it; for a scan, {INSTALL_OCR}")
        )
    return document


def _opened(data: bytes) -> pdfium.PdfDocument:
    try:
        return pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        if "password" in str(error).lower():
            raise UnreadableFile("it is encrypted; save a copy with no password") from error
        raise


def _text_layers(pdf: pdfium.PdfDocument, losses: Losses) -> list[Page]:
    pages: list[Page] = []
    for index in range(len(pdf)):
        try:
            source = pdf[index]
        except pdfium.PdfiumError:
            losses.damaged.append(index + 1)
            continue
        pages += read_text_layer(source, index + 1)
        source.close()
    repair_codes(pages)
    distrust_fonts(pages)
    return pages


def _trusted(pages: Sequence[Page], pdf: pdfium.PdfDocument, losses: Losses) -> list[Page]:
    kept = []
    for page in pages:
        if is_garbled(page):
            losses.garbled.append(page.number)
        elif is_scan(page, len(page.glyphs)):
            losses.scans.append(page.number)
        else:
            kept.append(page)
    return kept
