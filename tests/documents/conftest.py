import sys

import pytest

from kgbuild.documents.blocks import text_blocks
from kgbuild.documents.formats import read_file
from kgbuild.documents.readers.rows import Fields


@pytest.fixture
def read(tmp_path):
    def read(name, data, **fields):
        (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
        return list(read_file(tmp_path / name, Fields(**fields)))

    return read


@pytest.fixture
def texts(read):
    def texts(name, data, **fields):
        return [paragraph.prose.text for document in read(name, data, **fields) for paragraph in document.paragraphs]

    return texts


@pytest.fixture
def sections(read):
    """By its text, the heading path of each block."""

    def sections(name, data):
        (document,) = read(name, data)
        return {block.text: " > ".join(block.section) for block in text_blocks(document)}

    return sections


@pytest.fixture
def without_ocr(monkeypatch):
    """As if the extra were not installed."""
    monkeypatch.setitem(sys.modules, "rapidocr", None)
