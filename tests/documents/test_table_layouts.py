"""Tables that a page break cut, that lie inside one another, or whose cells point at other cells."""

import itertools
from random import Random

import pytest

from kgbuild.core.errors import UnreadableFile
from tests.documents import office_files
from tests.helpers import as_xlsx

HEADER, ASTHMA, EPILEPSY = "病种 可用药物 禁用药物", "哮喘 茶碱 吗啡", "癫痫 苯妥英 氯氮平"


def html_table(*rows):
    cells = ("".join(f"<td>{cell.strip('_')}</td>" for cell in row.split()) for row in rows)
    return "<table>" + "".join(f"<tr>{own}</tr>" for own in cells) + "</table>"


def pipe_table(header, *rows):
    return "\n".join(f"|{'|'.join(row.split())}|" for row in [header, " ".join("-" * len(header.split())), *rows])


def word_table(*rows):
    return office_files.table(*(office_files.row(*row.split()) for row in rows))


WRITERS = {
    "a.md": (pipe_table, lambda *parts: "\n\n".join(parts)),
    "b.md": (html_table, lambda *parts: "\n\n".join(parts)),
    "a.html": (html_table, lambda *parts: "".join(own if "<" in own else f"<p>{own}</p>" for own in parts)),
    "a.docx": (
        word_table,
        lambda *parts: office_files.word_file(*(own if "<" in own else office_files.paragraph(own) for own in parts)),
    ),
}


@pytest.mark.parametrize("name", WRITERS)
@pytest.mark.parametrize("between", [[], ["续表1"], ["表1（续）"], ["·12·", "某某医学杂志2020年第3期"]])
@pytest.mark.parametrize("repeated", [[], [HEADER]])
def test_a_table_goes_on_after_a_page_break(sections, name, between, repeated):
    table, write = WRITERS[name]
    found = sections(name, write("表1 孕期用药", table(HEADER, ASTHMA), *between, table(*repeated, EPILEPSY)))
    assert found["氯氮平"] == "孕期用药 > 癫痫 > 禁用药物"


@pytest.mark.parametrize(
    ("between", "header"),
    [("", "分期 剂量 疗程"), ("", "甲 乙 丙 丁"), ("另见下文。", "甲 乙 丙"), ("表2 其他", "甲 乙 丙")],
)
def test_another_table_keeps_its_own_header(sections, between, header):
    found = sections("a.html", f"{html_table(HEADER, ASTHMA)}<p>{between}</p>{html_table(header, EPILEPSY)}")
    assert found["氯氮平"].endswith(f"癫痫 > {header.split()[2]}")


def test_a_row_of_drug_classes_is_no_new_header(sections):
    found = sections("a.html", html_table(HEADER, ASTHMA) + html_table("肺炎 抗菌药物 镇咳药物", EPILEPSY))
    assert found["镇咳药物"] == "肺炎 > 禁用药物"


def test_a_row_that_a_page_break_cut_keeps_its_name(sections):
    found = sections("a.html", html_table(HEADER, ASTHMA) + html_table("_ _ 阿司匹林", EPILEPSY))
    assert (found["阿司匹林"], found["氯氮平"]) == ("哮喘 > 禁用药物", "癫痫 > 禁用药物")


def test_wherever_a_table_is_cut_each_cell_keeps_its_headings(sections):
    random, rows = Random(0), [HEADER, *(f"病{n} 甲{n} 乙{n}" for n in "子丑寅卯辰巳午未")]
    for _ in range(30):
        cuts = [0, *sorted(random.sample(range(1, len(rows)), 3)), len(rows)]
        parts = [
            html_table(*([HEADER] if start and random.random() < 0.5 else []), *rows[start:end])
            for start, end in itertools.pairwise(cuts)
        ]
        assert sections("a.html", "".join(parts)) == sections("a.html", html_table(*rows))


@pytest.mark.parametrize("name", WRITERS)
def test_captions_may_all_be_below_or_all_above(sections, name):
    table, write = WRITERS[name]
    first, second = table("药名 剂量", "茶碱 0.1g"), table("药名 剂量", "吗啡 10mg")
    for parts in ([first, "注：口服", "表1 可用", second, "表2 禁用"], ["表1 可用", first, "表2 禁用", second]):
        found = sections(name, write("正文。", *parts, "正文。"))
        assert (found["茶碱"], found["吗啡"]) == ("可用 > 药名", "禁用 > 药名")


def test_a_table_in_a_cell_stands_under_that_cell(sections):
    inner = html_table("年龄 可用药物 禁用药物", "儿童 孟鲁司特 可待因")
    page = f"<table><tr><td>病种<td>处理<td>备注<tr><td>哮喘<td>{inner}先吸氧<td>随访</table>"
    found = sections("a.html", page)
    assert [found[text] for text in ("可待因", "先吸氧", "随访")] == [
        "哮喘 > 处理 > 儿童 > 禁用药物",
        "哮喘 > 处理",
        "哮喘 > 备注",
    ]


@pytest.mark.parametrize(
    ("rows", "section"),
    [
        (["序号 类别 药品名称 规格 禁忌", "1 利尿剂 呋塞米 20mg 甲"], "利尿剂 > 呋塞米 > 禁忌"),
        (["分期 分层1 分层2 推荐", "早期 低危 无包块 甲"], "早期 > 低危 > 无包块 > 推荐"),
        (["疾病 药物 给药方案 注意", "哮喘 茶碱 每日两次 甲"], "哮喘 > 茶碱 > 注意"),
    ],
)
def test_a_wide_table_may_name_its_rows_in_three_columns(sections, rows, section):
    assert sections("a.html", html_table(*rows))["甲"] == section


@pytest.mark.parametrize(
    ("cell", "read_as"),
    [
        ("同上", ["痛风"]),
        ("〃", ["痛风"]),
        ("同左", ["水肿"]),
        ("同慎用", ["水肿"]),
        ("同ACEI", ["孕妇"]),
        ("与卡托普利相同。", ["孕妇"]),
        ("同ACEI类；另有胆道梗阻", ["孕妇", "另有胆道梗阻"]),
        ("同上，但痛风可用", ["同上，但痛风可用"]),
        ("同利尿剂", ["同利尿剂"]),
        ("同一般人群", ["同一般人群"]),
    ],
)
def test_a_cell_that_points_at_another_is_read_as_that(read, cell, read_as):
    rows = [
        "分类 名称 慎用 禁忌",
        "甲（ACEI） 卡托普利 咳嗽 孕妇",
        "甲（ACEI） 雷米普利 咳嗽 同上",
        "利尿剂 螺内酯 肝病 高钾",
        "利尿剂 呋塞米 肝病 痛风",
        f"ARB 氯沙坦 水肿 {cell}",
    ]
    (document,) = read("a.md", pipe_table(*rows))
    found = [own.prose for own in document.paragraphs if own.cell == (5, 3)]
    assert [prose.text for prose in found] == read_as
    assert [document.text[slice(*prose.place(0, len(prose.text)))] for prose in found] == read_as


@pytest.mark.parametrize("name", ["a.xlsx", "a.csv"])
def test_a_sheet_with_no_text_column_is_read_as_a_table(sections, name):
    rows = [["老年人用药"], ["序号", *HEADER.split()], [1, "哮喘", "", "吗啡"], [2, "肺心病", "呋塞米", "同上"]]
    data = as_xlsx(rows) if name == "a.xlsx" else "\n".join(",".join(map(str, row)) for row in rows)
    found = sections(name, data)
    assert (found["呋塞米"], found["吗啡"]) == (
        "老年人用药 > 2 > 肺心病 > 可用药物",
        "老年人用药 > 2 > 肺心病 > 禁用药物",
    )


@pytest.mark.parametrize("name", ["a.csv", "a.xlsx"])
@pytest.mark.parametrize(
    ("header", "row", "cell", "headings"),
    [
        ("规格 厂家 药品名称 禁忌", "20mg 某厂 呋塞米 无尿", "无尿", "呋塞米 > 禁忌"),
        ("症状 疾病 治疗", "发热 肺炎 吸氧", "发热", "肺炎 > 症状"),
        ("症状 疾病 治疗", "发热 肺炎 吸氧", "吸氧", "肺炎 > 治疗"),
        ("序号 禁忌 不良反应 药品", "1 无尿 低钾血症 呋塞米", "低钾血症", "呋塞米 > 不良反应"),
        ("适应证 药品 剂量", "水肿 呋塞米 20mg", "20mg", "水肿 > 呋塞米 > 剂量"),
        ("类别 药品 禁忌", "利尿药 呋塞米 无尿", "无尿", "利尿药 > 呋塞米 > 禁忌"),
    ],
)
def test_a_sheets_row_is_named_by_its_drug_or_disease_in_any_column(sections, name, header, row, cell, headings):
    rows = [header.split(), row.split()]
    data = as_xlsx(rows) if name == "a.xlsx" else "\n".join(map(",".join, rows))
    assert sections(name, data)[cell] == headings


@pytest.mark.parametrize(
    "page",
    [
        "<table><tr>" + "<td rowspan=9999>甲" * 2000 + "<tr><td>乙" * 2000,
        f"<table><tr><td>病<td>药<tr><td>甲<td rowspan=9999>{'长' * 20_000}" + "<tr><td>乙" * 2000,
        f"<table><tr><td>病<td>药<tr><td>甲<td>{'长' * 20_000}" + "<tr><td>乙<td>同上" * 2000,
    ],
    ids=["cells", "text", "references"],
)
def test_a_table_that_would_grow_faster_than_its_file_is_refused(read, page):
    with pytest.raises(UnreadableFile, match="times its size"):
        read("a.html", page)


def test_columns_of_choices_do_not_head_one_another(sections):
    assert sections("a.html", html_table("首选 禁用", "茶碱 吗啡"))["吗啡"] == "禁用"
