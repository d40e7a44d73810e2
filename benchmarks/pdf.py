"""The processor time that reading a page of a PDF takes, and how much of the page OCR gives back.

python -m benchmarks.pdf FILE... [--scan PAGE]...

With --scan, those pages of each file are also printed to pictures at 200 dpi and read through OCR. A sentence counts as
given back if its hanzi, letters and digits are all there, in one paragraph or cell.
"""

import io
import re
import time
import unicodedata
from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path

import pypdfium2 as pdfium

from kgbuild.documents.document import Document
from kgbuild.documents.pdf.reader import read_pdf

DPI = 200
SHORTEST_SENTENCE = 10


def timed(data: bytes) -> tuple[Document, float]:
    """With the seconds that a page took."""
    with pdfium.PdfDocument(data) as pdf:
        n_pages = len(pdf)
    start = time.process_time()
    document = read_pdf(data)
    return document, (time.process_time() - start) / n_pages


def scanned(data: bytes, pages: Sequence[int]) -> bytes:
    with pdfium.PdfDocument(data) as pdf:
        first, *others = (pdf[page - 1].render(scale=DPI / 72).to_pil().convert("L") for page in pages)
    file = io.BytesIO()
    first.save(file, "PDF", save_all=True, append_images=others, resolution=DPI)
    return file.getvalue()


def letters(text: str) -> str:
    return re.sub(r"[^\w\n]", "", unicodedata.normalize("NFKC", text))


def sentences(document: Document, pages: Sequence[int]) -> list[str]:
    return [
        letters(match[0])
        for match in re.finditer("[^。；\n]+[。；]", document.text)
        if all(document.page_at(edge) in pages for edge in (match.start(), match.end() - 1))
        and len(letters(match[0])) >= SHORTEST_SENTENCE
    ]


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--scan", action="append", type=int, default=[], metavar="PAGE")
    arguments = parser.parse_args()
    for path in arguments.files:
        document, seconds = timed(path.read_bytes())
        print(f"{path.name}: {seconds:.3f} s a page")
        if arguments.scan:
            recognised, seconds = timed(scanned(path.read_bytes(), arguments.scan))
            wanted, text = sentences(document, arguments.scan), letters(recognised.text)
            n_found = sum(sentence in text for sentence in wanted)
            print(f"  through OCR: {seconds:.1f} s a page, {n_found} of {len(wanted)} sentences given back")


if __name__ == "__main__":
    main()
