"""A file's pages with text that can be trusted: from the text layer if it has one that is sound, or else from OCR."""

from collections.abc import Sequence
from itertools import groupby

import pypdfium2 as pdfium

from kgbuild.documents.readers.pdf.glyphs.garbling import distrust_fonts, has_gaps, is_garbled, is_scan
from kgbuild.documents.readers.pdf.glyphs.private_codes import is_private, repair_codes
from kgbuild.documents.readers.pdf.glyphs.text_layer import read_text_layer
from kgbuild.documents.readers.pdf.losses import Losses
from kgbuild.documents.readers.pdf.ocr.extra import ocr_version
from kgbuild.documents.readers.pdf.page import Page, is_hanzi


def legible_pages(pdf: pdfium.PdfDocument, losses: Losses) -> list[Page]:
    pages = _text_layers(pdf, losses)
    has_ocr = ocr_version() is not None
    if has_ocr:
        _learn_codes([page for page in pages if not is_garbled(page)], pdf)
    sound: list[Page] = []
    for_ocr: dict[int, bool] = {}
    for number, group in groupby(pages, lambda page: page.number):
        parts = list(group)
        main = max(parts, key=lambda page: len(page.glyphs))
        garbled = is_garbled(main)
        if not (garbled or is_scan(main) or (has_ocr and has_gaps(main))):
            sound += parts
            losses.recognised += [number] if main.is_scanners_text else []
        elif has_ocr:
            for_ocr[number] = garbled
        else:
            (losses.garbled if garbled else losses.scans).append(number)
    return sorted([*sound, *_recognised(pdf, for_ocr, losses)], key=lambda page: page.number)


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


def _learn_codes(pages: Sequence[Page], pdf: pdfium.PdfDocument) -> None:
    if any(is_private(glyph.text) for page in pages for glyph in page.glyphs):
        from kgbuild.documents.readers.pdf.ocr.learning import learn_codes

        learn_codes(pages, pdf)


def _recognised(pdf: pdfium.PdfDocument, is_garbled_page: dict[int, bool], losses: Losses) -> list[Page]:
    if not is_garbled_page:
        return []
    from kgbuild.documents.readers.pdf.ocr.scans import read_scan, unify_sizes

    pages = []
    for number, was_garbled in is_garbled_page.items():
        source = pdf[number - 1]
        page = read_scan(source, number)
        source.close()
        # Where the file lacks the font itself, the page is printed as wrongly as it is stored.
        is_chinese = any(is_hanzi(glyph.text) for glyph in page.glyphs)
        if page.glyphs and not is_garbled(page) and (is_chinese or not was_garbled):
            pages.append(page)
            losses.recognised.append(number)
        else:
            (losses.misprinted if was_garbled else losses.illegible).append(number)
    repair_codes(pages)
    unify_sizes(pages)
    return pages
