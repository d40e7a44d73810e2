import datetime

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font

from kgbuild.core.errors import KgbuildError, UnreadableFile
from kgbuild.user_tables.aliases import read_aliases
from tests.documents.office_files import as_strict, rewritten
from tests.helpers import as_xlsx, saved


def book(rows, *merges):
    made = openpyxl.Workbook()
    for row in rows:
        made.active.append(row)
    for merge in merges:
        made.active.merge_cells(merge)
    return made


def records(documents):
    return [(document.record_id, document.text) for document in documents]


def test_a_merged_cell_fills_its_rows(read):
    data = saved(book([["汇总"], ["病", "text"], ["疟疾", "甲"], [None, "乙"], [None, "丙"]], "A1:B1", "A3:A4"))
    assert records(read("a.xlsx", data, title="病")) == [("1", "疟疾\n甲"), ("2", "疟疾\n乙"), ("3", "丙")]


def test_rows_under_one_merged_id_are_one_document(read):
    data = saved(book([["id", "text"], [7, "甲"], [None, "乙"]], "A2:A3"))
    assert records(read("a.xlsx", data)) == [("7", "甲\n\n乙")]


def test_raised_and_struck_out_text(texts):
    raised, struck = InlineFont(vertAlign="superscript"), InlineFont(strike=True)
    parts = ["低于4×10", TextBlock(raised, "9"), "/L时用", TextBlock(struck, "甲药"), "叶酸", TextBlock(raised, "2")]
    made = book([["text"], [CellRichText(*parts)], ["作废"]])
    made.active["A3"].font = Font(strike=True)
    assert texts("a.xlsx", saved(made)) == ["低于4×10⁹/L时用叶酸"]


def test_dates_and_numbers(read):
    data = as_xlsx([["id", "text"], [datetime.datetime(2024, 3, 5), "甲"], [2.5, "乙"], [20240305, "丙"]])
    assert [document.record_id for document in read("a.xlsx", data)] == ["2024-03-05 00:00:00", "2.5", "20240305"]


def test_files_from_other_programs(texts):
    data = as_xlsx([["text"], ["疟疾"]])
    with_empty_fill = rewritten(data, lambda name, xml: xml.replace(b"</fills>", b"<fill/></fills>"))
    assert texts("a.xlsx", as_strict(data)) == texts("a.xlsx", with_empty_fill) == ["疟疾"]


def test_a_stray_cell_in_the_far_corner_does_no_harm(texts):
    made = book([["text"], ["疟疾"]])
    made.active["XFD1048576"] = "。"
    assert texts("a.xlsx", saved(made)) == ["疟疾"]


def test_a_formula_without_its_result_is_named(read):
    (document,) = read("a.xlsx", as_xlsx([["text"], ["疟疾"], ["=A2"]]))
    assert "no stored result: 1, the first in Sheet, row 3" in document.warnings[0]
    with pytest.raises(UnreadableFile, match="no stored result"):
        read("a.xlsx", as_xlsx([["text"], ["=B2"]]))


BAD_TABLES = [
    ("nothing.xlsx", b"", "it is empty"),
    ("blank.xlsx", as_xlsx([]), "it is empty"),
    ("cut.xlsx", as_xlsx([["name", "alias"]])[:900], "it is corrupt"),
    ("deep.yaml", b"a: " + b"[" * 50_000, "nested too deeply"),
    ("steps.yaml", b"- " * 50_000, "nested too deeply"),
]


@pytest.mark.parametrize(("name", "data", "cause"), BAD_TABLES, ids=[name for name, *_ in BAD_TABLES])
def test_a_bad_alias_table_gives_one_clear_message(tmp_path, name, data, cause):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(KgbuildError, match=f"{name}: .*{cause}"):
        read_aliases([tmp_path / name])


@pytest.mark.parametrize(
    ("number", "number_format", "shown"),
    [
        (6.4, "00.00", "06.40"),
        (0.85, "0.0%", "85.0%"),
        (0.07, "0%", "7%"),
        (0.125, "0.00_ ", "0.13"),
        (0.1 + 0.2, "General", "0.3"),
        (0.00001, "General", "0.00001"),
        (12500, "#,##0", "12,500"),
        (2.5, '0.0#"mg/d"', "2.5mg/d"),
        (5, 'General"片"', "5片"),
        (-2.5, "0.0_);[Red]\\(0.0\\)", "(2.5)"),
        (-2.5, "0.0;[Red]0.0", "-2.5"),
        (0.5, "# ?/?", "0.5"),
        (1500, '[>999]0,"k";0', "1500"),
    ],
)
def test_a_number_is_read_as_it_is_shown(read, number, number_format, shown):
    made = book([["text"], [number]])
    made.active["A2"].number_format = number_format
    assert records(read("a.xlsx", saved(made))) == [("1", shown)]


def test_a_table_of_facts_has_its_merged_cells_and_no_struck_out_row(sections):
    rows = [["疾病", "药物"], [None, "首选", "禁用"], ["哮喘", "茶碱", "吗啡"], [None, "氧气"], ["痛风", "呋塞米"]]
    made = book(rows, "A1:A2", "B1:C1", "A3:A4")
    made.active["A5"].font = Font(strike=True)
    found = sections("a.xlsx", saved(made))
    assert (found["吗啡"], found["氧气"]) == ("哮喘 > 药物 > 禁用", "哮喘 > 药物 > 首选")
    assert "呋塞米" not in found
