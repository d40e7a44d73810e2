import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from kgbuild.core.errors import UnreadableFile
from kgbuild.documents.blocks import text_blocks
from tests.documents.pdf_files import FILLER, Pdf, printed, wrap
from tests.helpers import REPOSITORY

SIZE = (340, 240)
GOUT = "痛风急性发作时关节红肿，可以选用秋水仙碱治疗，同时应当卧床休息。"


def chapter(codes=None):
    pdf = Pdf(embedded=True, size=SIZE)
    pdf.text(40, 60, "痛风", size=16)
    pdf.lines(40, 85, wrap(GOUT, 24))
    pdf.table([40, 140, 290], 130, [["药物", "不良反应"], ["别嘌醇", "皮疹"], ["苯溴马隆", "肾结石"]], size=10)
    return pdf.saved(codes)


def scan(degrees=0, stamp=""):
    picture = printed(chapter(), 3).rotate(degrees, Image.Resampling.BICUBIC, expand=True, fillcolor=255)
    size = (picture.width / 3, picture.height / 3)
    pdf = Pdf(size=size)
    pdf.picture(picture, (0, 0, *size))
    pdf.text(20, 20, stamp)
    return pdf


@pytest.mark.parametrize("degrees", [0, 2, 90, 180])
def test_a_scan_reads_like_its_original_whichever_way_it_lies(read, degrees):
    (original,), (document,) = read("a.pdf", chapter()), read("b.pdf", scan(degrees).saved())
    assert list(text_blocks(document)) == list(text_blocks(original))
    assert document.warnings == ["it has 1 page read by OCR, which misreads some characters (page 1)"]


def test_a_garbled_page_is_read_from_its_print(texts):
    assert GOUT in texts("a.pdf", chapter({mark: 0xE100 + 3 * n for n, mark in enumerate(sorted(set(GOUT)))}))


def test_the_meaning_of_a_private_code_is_learnt(read):
    (document,) = read("a.pdf", chapter({"碱": 0xE123}))
    assert GOUT in document.text
    assert document.warnings == []


def test_a_picture_with_no_text_is_no_success(read):
    pdf = Pdf(size=SIZE)
    pdf.picture(Image.linear_gradient("L"), (0, 0, *SIZE))
    with pytest.raises(UnreadableFile, match="OCR could make out no text"):
        read("a.pdf", pdf.saved())


@pytest.mark.parametrize("stamp", ["", "由某某扫描软件创建"])
def test_without_the_extra_a_scan_says_what_to_install(read, without_ocr, stamp):
    with pytest.raises(UnreadableFile, match=r"no text layer.*pip install '\.\[ocr\]'"):
        read("a.pdf", scan(stamp=stamp).saved())


def test_a_scanners_own_hidden_text_needs_no_ocr(texts, without_ocr):
    pdf = scan()
    pdf.text(10, 100, FILLER, mode=3)
    assert texts("a.pdf", pdf.saved()) == [FILLER]


def test_a_run_counts_a_scanned_page_and_reads_it_once_the_extra_is_there(project, monkeypatch):
    pdf = scan()
    pdf.new_page()
    pdf.text(10, 100, FILLER)
    project.write({"a.pdf": pdf.saved()})

    def warnings():
        project.ok("run", "corpus")
        return [warning["cause"] for warning in json.loads(Path("kg/summary.json").read_text())["warnings"]]

    with monkeypatch.context() as bare:
        bare.setitem(sys.modules, "rapidocr", None)
        assert "1 page left out as scanned" in warnings()[0]
    assert "1 page read by OCR" in warnings()[0]
    assert ("痛风", "药物治疗", "秋水仙碱") in project.facts()
    monkeypatch.setattr("kgbuild.documents.readers.pdf.ocr.scans.read_scan", None)
    assert "1 page read by OCR" in warnings()[0]


def test_ocr_opens_no_socket_and_turns_telemetry_off_first(tmp_path):
    (tmp_path / "a.pdf").write_bytes(scan().saved())
    program = """
import os, sys
def watch(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.sendto"):
        os._exit(3)
    if event == "import" and arguments[0] == "onnxruntime" and os.environ.get("ORT_DISABLE_TELEMETRY") != "1":
        os._exit(4)
sys.addaudithook(watch)
from kgbuild.documents.readers.pdf.reader import read_pdf
assert "秋水仙碱" in read_pdf(open(sys.argv[1], "rb").read()).text
"""
    environment = {name: value for name, value in os.environ.items() if name != "ORT_DISABLE_TELEMETRY"}
    command = [sys.executable, "-c", program, tmp_path / "a.pdf"]
    assert subprocess.run(command, cwd=REPOSITORY, env=environment).returncode == 0
