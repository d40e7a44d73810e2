"""A PDF file as a document."""

import pypdfium2 as pdfium

from kgbuild.core.errors import UnreadableFile
from kgbuild.documents.document import Document
from kgbuild.documents.outline.arrangement import arranged
from kgbuild.documents.readers.pdf.apparatus import remove_contents, without_apparatus
from kgbuild.documents.readers.pdf.assembly import assemble
from kgbuild.documents.readers.pdf.bookmarks import Bookmarks
from kgbuild.documents.readers.pdf.glyphs.garbling import without_garbled_lines
from kgbuild.documents.readers.pdf.glyphs.legible import legible_pages
from kgbuild.documents.readers.pdf.headings import find_looks
from kgbuild.documents.readers.pdf.layout.lines import build_lines
from kgbuild.documents.readers.pdf.layout.paragraphs import join_paragraphs
from kgbuild.documents.readers.pdf.layout.printed import PrintedParagraph
from kgbuild.documents.readers.pdf.layout.reading_order import read_flow
from kgbuild.documents.readers.pdf.layout.running_headers import remove_furniture
from kgbuild.documents.readers.pdf.layout.sheet import Sheet, body_type
from kgbuild.documents.readers.pdf.losses import Losses
from kgbuild.documents.readers.pdf.ocr.extra import INSTALL, ocr_version


def read_pdf(data: bytes) -> Document:
    losses = Losses()
    with _opened(data) as pdf:
        pages = legible_pages(pdf, losses)
        bookmarks, title = Bookmarks(pdf), pdf.get_metadata_value("Title")
    sheets = [Sheet(page, build_lines(page.glyphs)) for page in pages]
    body = body_type(sheets)
    remove_furniture(sheets, body)
    for sheet in sheets:
        sheet.lines, n_lost = without_garbled_lines(sheet.lines)
        losses.unknown_characters += [sheet.page.number] * n_lost
        remove_contents(sheet)
    blocks = list(without_apparatus(join_paragraphs(read_flow(sheets, body, losses), body), body))
    paragraphs = [block for block in blocks if isinstance(block, PrintedParagraph)]
    document = arranged(assemble(blocks, find_looks(paragraphs, body, bookmarks), losses), title)
    if not document.paragraphs:
        remedy = "" if ocr_version() else f"; if it is a scan, {INSTALL}"
        raise UnreadableFile(
            "; ".join(document.warnings) or f"it has no text layer, or only headers and references{remedy}"
        )
    return document


def _opened(data: bytes) -> pdfium.PdfDocument:
    try:
        return pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        if "password" in str(error).lower():
            raise UnreadableFile("it is encrypted; save a copy with no password") from error
        raise
