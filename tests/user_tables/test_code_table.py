import json
import random

import pytest

from kgbuild.core.errors import KgbuildError
from kgbuild.user_tables.code_table import read_code_table
from tests.helpers import as_xlsx

ROWS = [("A00.901", "霍乱"), ("E11.221+N08.3*", "2型糖尿病性肾病"), ("I10xx02", "高血压,未特指"), ("J45", "哮喘")]


def lines(pattern, header=""):
    return header + "".join(
        pattern.format(n=n, code=code, name=name) + "\r\n" for n, (code, name) in enumerate(ROWS, 1)
    )


TABLES = {
    "bare.xlsx": as_xlsx(ROWS),
    "titled.xlsx": as_xlsx(
        [["说明"], ["本表由病案室整理"]],
        [
            ["疾病分类与代码（2020）"],
            ["序号", "类别", "疾病名称", "拼音码", "ICD10", "English"],
            *([n, "内科", name, f"py{n}", code, f"disease {'x' * n}"] for n, (code, name) in enumerate(ROWS, 1)),
        ],
    ),
    "numbered.xlsx": as_xlsx([[n, code, name] for n, (code, name) in enumerate(ROWS, 1)]),
    "spaces.dat": lines("{code} {name}").encode(),
    "name first.txt": lines("{name}\u3000{code}").encode(),
    "tabs.tsv": lines("{code}\t{name}", "诊断编码\t诊断名称\n").encode("utf-16"),
    "excel.csv": lines('{n},"{name}",{code}', "序号,疾病名称,主要编码\n").encode("gb18030"),
    "list.json": json.dumps(
        {"data": [{"id": n, "code": c, "name": name} for n, (c, name) in enumerate(ROWS)]}
    ).encode(),
    "mapping.json": json.dumps(dict(ROWS)).encode(),
    "pairs.json": json.dumps(ROWS).encode(),
    "lines.json": lines('{{"level": "{code}\u00a0\u00a0{name}", "DDD": [{{"DDD": "1.1", "U": "mg"}}]}}').encode(),
}


@pytest.fixture
def read(tmp_path):
    def read(name, content):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_code_table(tmp_path / name)

    return read


@pytest.mark.parametrize("name", TABLES)
def test_a_table_is_read_as_it_comes(read, name):
    assert read(name, TABLES[name]) == [("ICD-10", *row) for row in ROWS]


def test_the_order_of_the_columns_does_not_matter(read):
    rng = random.Random(0)
    table = [["序号", "编码", "名称", "科室", "备注"]]
    table += [[str(n), *row, "内科", f"第{n}次修订"] for n, row in enumerate(ROWS, 1)]
    for _ in range(20):
        order = rng.sample(range(5), 5)
        text = "".join("\t".join(row[column] for column in order) + "\n" for row in table)
        assert read("a.tsv", text) == [("ICD-10", *row) for row in ROWS], order


@pytest.mark.parametrize(
    ("text", "systems"),
    [
        ("A01 口腔病药物\nA01AA01 氟化钠\n", ["ATC", "ATC"]),
        ("A01 伤寒\nA01.001 肠伤寒\nM814000/3 腺癌\n", ["ICD-10", "ICD-10", "ICD-O"]),
        ("00.0100 血管超声\n39.5000x041 球囊扩张术\n", ["ICD-9-CM-3", "ICD-9-CM-3"]),
        ("编码,名称\n1,肺炎\n2,哮喘\n", ["本院", "本院"]),
        ("system,code,name\nSNOMED CT,233604007,肺炎\n", ["SNOMED CT"]),
    ],
)
def test_the_system_is_told_from_the_codes_or_named_after_the_file(read, text, systems):
    assert [row.system for row in read("本院.csv", text)] == systems


def test_a_table_with_a_pair_of_columns_for_each_level(read):
    text = "类目代码,类目名称,诊断代码,诊断名称\nJ45,哮喘,J45.000,过敏性哮喘\nJ45,哮喘,J45.900,支气管哮喘\n"
    assert {row[1:] for row in read("a.csv", text)} == {
        ("J45", "哮喘"),
        ("J45.000", "过敏性哮喘"),
        ("J45.900", "支气管哮喘"),
    }


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("a.csv", "名称,别名\n哮喘,气喘\n", "no column of codes"),
        ("a.csv", "", "no column of codes"),
        ("a.json", '{"code": ', "not JSON"),
        ("a.json", "[" * 100_000, "nested"),
        ("a.xlsx", "code,name", "xlsx"),
        ("a.xls", "x", "save it as xlsx"),
    ],
    ids=range(6),
)
def test_a_file_that_is_no_code_table_is_refused(read, name, content, words):
    with pytest.raises(KgbuildError, match=f"{name}.*{words}"):
        read(name, content)
