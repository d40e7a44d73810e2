import subprocess
import sys

import psutil
import pytest

from kgbuild.core.errors import UnreadableFile
from kgbuild.documents.readers import legacy_office
from kgbuild.documents.readers.office import OLD_OFFICE_SIGNATURE
from tests.documents.office_files import paragraph, row, table, word_file
from tests.helpers import as_docx, as_xlsx, lacking

CHAPTER = [(1, "哮喘"), (2, "治疗"), (0, "可用茶碱。")]
RTF = rb"{\rtf1 text}"


@pytest.fixture(scope="module")
def libreoffice(tmp_path_factory):
    """Saves a file in an old format."""
    if not (program := legacy_office.libreoffice()):
        lacking("old Office files need LibreOffice")
    folder = tmp_path_factory.mktemp("libreoffice")

    def saved_as(suffix, name, data):
        (folder / name).write_bytes(data)
        profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
        subprocess.run([program, profile, "--headless", "--convert-to", suffix, name], cwd=folder, check=True)
        return (folder / name).with_suffix(f".{suffix}").read_bytes()

    return saved_as


@pytest.mark.parametrize(("name", "suffix"), [("a.doc", "doc"), ("a.rtf", "rtf")])
def test_an_old_document_reads_like_a_new_one(sections, libreoffice, name, suffix):
    modern = as_docx(CHAPTER)
    assert sections(name, libreoffice(suffix, "new.docx", modern)) == sections("a.docx", modern)


def test_an_old_document_keeps_its_tables(sections, libreoffice):
    modern = word_file(table(row("病种", "禁用"), row("哮喘", "吗啡")), paragraph("正文。"))
    assert sections("a.wps", libreoffice("doc", "table.docx", modern))["吗啡"] == "哮喘 > 禁用"


def test_an_old_workbook_gives_its_rows(read, libreoffice):
    (document,) = read("a.xls", libreoffice("xls", "new.xlsx", as_xlsx([["id", "text"], [7, "可用茶碱。"]])))
    assert (document.record_id, document.text) == ("7", "可用茶碱。")


def test_a_damaged_file_is_not_read_as_text(read, libreoffice):
    with pytest.raises(UnreadableFile, match="corrupt"):
        read("a.doc", OLD_OFFICE_SIGNATURE + "哮喘可用茶碱。".encode() * 50)


def test_without_libreoffice_only_new_files_under_old_names_are_read(texts, monkeypatch):
    monkeypatch.setattr(legacy_office, "libreoffice", lambda: None)
    assert texts("a.doc", as_docx(CHAPTER))[-1] == texts("a.doc", "<html><p>可用茶碱。")[-1] == "可用茶碱。"
    with pytest.raises(UnreadableFile, match=r"LibreOffice, which is not installed; get it from libreoffice\.org"):
        texts("a.rtf", RTF)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a shell")
def test_a_conversion_that_hangs_is_ended_with_all_its_processes(read, tmp_path, monkeypatch):
    program = tmp_path / "soffice"
    program.write_text(f"#!/bin/sh\nsleep 600 &\necho $! > {tmp_path}/child\nwait")
    program.chmod(0o755)
    monkeypatch.setattr(legacy_office, "libreoffice", lambda: str(program))
    monkeypatch.setattr(legacy_office, "MAX_SECONDS", 1)
    with pytest.raises(UnreadableFile, match="limit of 1 seconds"):
        read("a.rtf", RTF)
    child = int((tmp_path / "child").read_text())
    children = [process for process in psutil.process_iter() if process.pid == child]
    assert all(process.status() == psutil.STATUS_ZOMBIE for process in psutil.wait_procs(children, 1)[1])
