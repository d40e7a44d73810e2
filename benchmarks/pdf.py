"""The processor time that reading a page of a PDF takes, and how much of the page OCR gives back.

python -m benchmarks.pdf FOLDER_OR_FILE... [--scan PAGE]...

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

from kgbuild.core.errors import UnreadableFile
from kgbuild.documents.document import Document
from kgbuild.documents.readers.pdf.reader import read_pdf

DPI = 200
SHORTEST_SENTENCE = 10


def page_count(data: bytes) -> int:
    with pdfium.PdfDocument(data) as pdf:
        return len(pdf)


def timed(data: bytes) -> tuple[Document, float]:
    start = time.process_time()
    document = read_pdf(data)
    return document, time.process_time() - start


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


def measure(path: Path, scan: Sequence[int]) -> None:
    data = path.read_bytes()
    n_pages = page_count(data)
    document, seconds = timed(data)
    print(f"{path.name}: {n_pages} pages, {seconds / n_pages:.3f} s a page")
    for warning in document.warnings:
        print(f"  {warning}")
    if pages := [page for page in scan if 1 <= page <= n_pages]:
        recognised, seconds = timed(scanned(data, pages))
        wanted, text = sentences(document, pages), letters(recognised.text)
        n_found = sum(sentence in text for sentence in wanted)
        print(f"  through OCR: {seconds / len(pages):.1f} s a page, {n_found} of {len(wanted)} sentences given back")


def pdf_files(path: Path) -> list[Path]:
    return sorted(file for file in path.rglob("*") if file.suffix.lower() == ".pdf") if path.is_dir() else [path]


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="+", type=Path, metavar="FOLDER_OR_FILE")
    parser.add_argument("--scan", action="append", type=int, default=[], metavar="PAGE")
    arguments = parser.parse_args()
    files = [file for path in arguments.paths for file in pdf_files(path)]
    if not files:
        parser.error("no PDF was found")
    for file in files:
        try:
            measure(file, arguments.scan)
        except (OSError, UnreadableFile, pdfium.PdfiumError) as error:
            print(f"{file.name} could not be read: {error}")


if __name__ == "__main__":
    main()
