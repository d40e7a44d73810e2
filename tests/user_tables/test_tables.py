"""Alias, term, code and verdict files as people keep them."""

from pathlib import Path

import openpyxl
import pytest
from openpyxl.styles import Font

from kgbuild.core.schema import load_schema
from kgbuild.user_tables.aliases import read_aliases
from kgbuild.user_tables.code_table import read_code_table
from kgbuild.user_tables.lexicon import read_terms
from kgbuild.user_tables.reviewed_suggestions import read_suggestions
from kgbuild.user_tables.verdict_file import read_verdicts


@pytest.fixture
def saved(tmp_path):
    def save(text, name="table.csv", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return save


def workbook(folder, rows, struck=None):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for cell in book.active[struck] if struck else ():
        cell.font = Font(strike=True)
    book.save(folder / "table.xlsx")
    return Path(folder, "table.xlsx")


@pytest.mark.parametrize(
    "header",
    ["name,code,上位疾病", "名称,编码,上位疾病", "name,code,相关疾病", "疾病名称,疾病编码,并发疾病", "名称,编码,别名"],
)
def test_a_column_of_other_diseases_is_not_taken_for_the_names(saved, header):
    rows = read_code_table(saved(f"{header}\n脑卒中,I64,高血压\n哮喘,J45,气道疾病\n痛风,M10,关节病\n"))
    assert [(row.code, row.name) for row in rows] == [("I64", "脑卒中"), ("J45", "哮喘"), ("M10", "痛风")]


def test_a_code_that_excel_holds_as_a_number_keeps_its_zeros(tmp_path):
    book = openpyxl.Workbook()
    for row in (["code", "name"], [6.4, "甲状腺全部切除术"], [47.01, "腹腔镜下阑尾切除术"]):
        book.active.append(row)
    book.active["A2"].number_format = book.active["A3"].number_format = "00.00"
    book.save(tmp_path / "codes.xlsx")
    assert [row.code for row in read_code_table(tmp_path / "codes.xlsx")] == ["06.40", "47.01"]


def test_rows_that_are_struck_out_are_not_used(tmp_path):
    def table(header, kept, struck):
        return workbook(tmp_path, [header.split(","), struck.split(","), kept.split(",")], struck=2)

    aliases = read_aliases([table("name,alias", "心肌梗死,心梗", "高血压,低血压")])
    assert set(aliases.names) == {"心肌梗死", "心梗"}
    terms = read_terms(table("name,type", "恩格列净,药物", "头痛,药物"), load_schema("medical"))
    assert terms == {"恩格列净": ["药物"]}
    assert [row.name for row in read_code_table(table("code,name", "J45,哮喘", "I64,高血压"))] == ["哮喘"]
    ticked = read_suggestions("aliases", table("name,alias,verdict", "甲,乙,accept", "丙,丁,accept"), None)
    assert ticked == [(True, ["甲", "乙"])]
    verdicts = read_verdicts(table("subject,predicate,object,verdict", "甲,病因,乙,reject", "丙,病因,丁,accept"))
    assert [row.subject for row in verdicts] == ["甲"]


@pytest.mark.parametrize("separator", ["、", "，", ",", "；", "; ", "|", "\n"])
def test_each_alias_in_a_cell_counts(saved, separator):
    names = read_aliases([saved(f'name,alias\n高血压,"高血压病{separator}原发性高血压{separator}HTN"\n')]).names
    assert [names[alias] for alias in ("高血压病", "原发性高血压", "htn")] == ["高血压"] * 3


def test_each_alias_in_a_line_of_yaml_counts(saved):
    assert read_aliases([saved("高血压: 高血压病、原发性高血压", "a.yaml")]).names["高血压病"] == "高血压"


@pytest.mark.parametrize(
    ("name", "alias", "part", "is_warned"),
    [
        ("二磷酸甘油酸", "2,3-二磷酸甘油酸", "2", False),
        ("恶心呕吐", "恶心、呕吐", "恶心", False),
        ("肺炎", "肺部感染（细菌、病毒）", "肺部感染细菌", False),
        ("肝肾损害", "肝、肾功能不全", "肾功能不全", True),
        ("2型糖尿病", "糖尿病，2型", "糖尿病", True),
        ("奥格门汀", "阿莫西林/克拉维酸", "阿莫西林", True),
    ],
)
def test_a_name_with_a_separator_in_it_stays_whole(saved, capsys, name, alias, part, is_warned):
    names = read_aliases([saved(f'name,alias\n{name},"{alias}"\n')]).names
    assert (part in names, set(names.values())) == (False, {name})
    assert ("read as one alias" in capsys.readouterr().err) == is_warned


@pytest.mark.parametrize("others", ["备注,审核人", "备注,审核人,note,reviewer"])
def test_a_verdict_files_chinese_columns_are_its_note_and_reviewer(saved, others):
    (row,) = read_verdicts(saved(f"subject,predicate,object,verdict,{others}\n哮喘,药物治疗,吗啡,拒绝,抑制呼吸,甲\n"))
    assert (row.verdict, row.note, row.reviewer) == ("reject", "抑制呼吸", "甲")


def test_small_tables_as_chinese_excel_saves_them(saved):
    names = "哮喘 痛风 肺炎 胃癌 贫血 脑瘫 霍乱 麻疹 肠瘘 癫痫 疟疾 狼疮 银屑病 甲亢 肝硬化 胰腺炎 肾盂肾炎 房颤 湿疹"
    names = names.split()
    for start in range(len(names) - 4):
        rows = [(f"K{20 + start + number}.{number}01", name) for number, name in enumerate(names[start : start + 5])]
        table = saved("code,name\r\n" + "".join(f"{code},{name}\r\n" for code, name in rows), encoding="gbk")
        assert [row[1:] for row in read_code_table(table)] == rows
