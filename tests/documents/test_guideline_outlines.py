"""Outlines of files as converters and pastes leave them. A / parts the paragraphs, and X marks the one asked about."""

from io import BytesIO

import docx
import pytest

from tests.documents.pdf_files import FILLER, Pdf, wrap


@pytest.fixture
def path(sections):
    def path(source, name="a.md"):
        data = source.replace("/", "\n\n") if name.endswith((".md", ".txt")) else source
        (found,) = [section for text, section in sections(name, data).items() if "X" in text]
        return found

    return path


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("·指南·/痛风诊疗指南/某医学会风湿病学分会/一、治疗/用X。", "痛风诊疗指南 > 治疗"),
        ("痛风诊疗规范/（2020年版）/第一章 总论/用X。", "痛风诊疗规范（2020年版） > 总论"),
        ("成人痛风/防治指南（2022）/一、治疗/用X。", "成人痛风防治指南（2022） > 治疗"),
        ("·指南·痛风诊治指南某医学会风湿病学分会通信作者：略。/一、治疗/用X。", "痛风诊治指南 > 治疗"),
        ("# 痛风诊疗指南/# 摘要/略。/# Guidelines for the care of gout/# 1 治疗/用X。", "痛风诊疗指南 > 治疗"),
        ("# 痛风/# 主编/略/# 第一章/# 急性期/# 第一节 治疗/用X。", "痛风 > 急性期 > 治疗"),
        ("# 痛风诊疗指南/# 重要声明/略。/# 一、治疗/用X。", "痛风诊疗指南 > 治疗"),
        ("痛风诊疗规范/一、治疗/略。/哮喘诊疗规范/一、治疗/用X。", "哮喘诊疗规范 > 治疗"),
        ("# 痛风诊疗规范/略。/# 哮喘诊疗规范/用X。", "哮喘诊疗规范"),
    ],
)
def test_the_title_heads_everything_and_front_matter_nothing(path, source, expected):
    assert path(source) == expected


@pytest.mark.parametrize(
    ("title", "body", "expected"),
    [
        ('"痛风"', "## 治疗/用X。", "痛风 > 治疗"),
        ("痛风", "用X。", "痛风"),
        ("痛风", "# 哮喘/## 治疗/用X。", "哮喘 > 治疗"),
        ("新建文档", "## 治疗/用X。", "治疗"),
    ],
)
def test_front_matter_gives_a_title_where_the_text_has_none(path, title, body, expected):
    assert path(f"---\ntitle: {title}\n---/{body}") == expected


def saved(document):
    document.save(file := BytesIO())
    return file.getvalue()


def test_so_does_metadata_and_evidence_can_quote_it(read, path):
    word, pdf = docx.Document(), Pdf()
    word.core_properties.title = "痛风"
    word.add_paragraph("可用X。")
    pdf.canvas.setTitle("痛风")
    pdf.lines(70, 90, wrap("可用X。" + FILLER * 3, 40))
    files = {"a.docx": saved(word), "a.pdf": pdf.saved(), "a.html": "<title>痛风_某某网</title><p>可用X。"}
    for name, data in files.items():
        (document,) = read(name, data)
        assert document.text[slice(*document.paragraphs[0].prose.place(0, 2))] == path(data, name) == "痛风"


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        # A number and its title.
        ("第五章/痛风/一、治疗/用X。", "痛风 > 治疗"),
        ("3 继发性高血压/3. 1 嗜铬细胞瘤/用X。", "继发性高血压 > 嗜铬细胞瘤"),
        ("# 1 诊断/略。/# 2治疗/用X。/# 3 随访", "治疗"),
        ("# 第一节 治疗/略。/# 早期/略。/# 2 晚期/用X。", "治疗 > 晚期"),
        ("# 2.1 治疗/2.1 治疗首选X。", "治疗"),
        # Headings that were run into the text.
        ("第一节 痛风/略。 第二节 哮喘/一、概述/用X。", "哮喘 > 概述"),
        ("一、痛风/略。二、哮喘（一）治疗/用X。", "哮喘 > 治疗"),
        ("一、急诊处理各级医院都应备有预案。/可用X。", "急诊处理"),
        ("# 某药/## 不良反应/偶见皮疹。禁忌症/X患者。", "某药 > 不良反应 > 禁忌症"),
        # Marks that mislead.
        ("# 痛风/## 一、分期/# 某某积分/略。/## 二、治疗/用X。", "痛风 > 治疗"),
        ("# 1 治疗/# 表2 常用药物/略。/# 治疗（续）/用X。", "治疗"),
        ("# 1 治疗/# 应当尽早用药，并且定期复查。/用X。", "治疗"),
        ("# 痛风/## 一、治疗/### 要点提示/略。/（一）止痛/用X。", "痛风 > 治疗 > 止痛"),
        ("# 痛风/# 1 治疗/# 甲方案/略。/# 乙方案/略。/哮喘，重型/# 1 治疗/用X。", "哮喘，重型 > 治疗"),
        ("# 痛风/# 1 治疗/# 甲方案/用X。/# 乙方案/略。/# 哮喘/# 1 治疗/略。", "痛风 > 治疗 > 甲方案"),
        ("# 脑炎/## 治疗/略。/## 病毒性脑炎/略。/## 治疗/用X。", "脑炎 > 病毒性脑炎 > 治疗"),
        ("# 痛风/## 禁用药物/略。/## 推荐意见/用X。", "痛风 > 推荐意见"),
        # Chapters with no number.
        (
            "痛风诊疗指南/痛风的分期/一、早期/略。/二、晚期/略。/药物治疗/一、止痛/用X。",
            "痛风诊疗指南 > 药物治疗 > 止痛",
        ),
        ("略。/痛风/一、早期/略。/二、晚期/略。/药物治疗/一、止痛/用X。", "痛风 > 药物治疗 > 止痛"),
        # What is left of a table.
        ("痛风诊疗指南/一、治疗/丙磺舒/别嘌醇/非布司他/苯溴马隆/秋水仙碱/另可用X。", "痛风诊疗指南 > 治疗"),
        # Questions.
        ("问：痛风用什么药？/答：略。/问：哮喘用什么药？/答：X。", "哮喘用什么药？"),
        ("问：痛风用什么药？答：X。", "痛风用什么药？"),
        ("一、推荐意见临床问题1：何时用药？/略。/临床问题2：用多久？/用X。", "推荐意见 > 用多久？"),
        ("痛风/1.能喝酒吗？/略。/2.用什么药，用多久？/用X。", "痛风 > 用什么药，用多久？"),
    ],
)
def test_kinds_of_damage(path, source, expected):
    assert path(source) == expected


def test_bold_lines_are_headings_in_every_format(path):
    lines = ["痛风", "怎样用药", "略。", "哮喘", "怎样用药", "用X。"]
    word = docx.Document()
    for line in lines:
        word.add_paragraph().add_run(line).bold = "。" not in line
    assert path(saved(word), "a.docx") == "哮喘 > 怎样用药"
    assert path("/".join(line if "。" in line else f"**{line}**" for line in lines)) == "哮喘 > 怎样用药"
    page = "".join(f"<p>{line}" if "。" in line else f"<p><b>{line}</b>" for line in lines)
    assert path(page, "a.html") == "哮喘 > 怎样用药"


def test_a_bold_warning_is_no_heading(path):
    assert path("# 痛风/## 治疗/**注意：孕妇不可服用**/可用X。") == "痛风 > 治疗"


@pytest.mark.parametrize(
    "contents",
    [
        "目 录/第一章 痛风......1/第二章 哮喘......5/第三章 癫痫......9",
        "第一章 痛风......1/第二章 哮喘......5/第三章 癫痫......9",
        "# 目录/痛风 - 1/1 治疗 - 2/# 目录/哮喘 • 5",
        "目录/第一章 痛风/第二章 哮喘",
    ],
)
def test_contents_are_left_out(texts, contents):
    source = f"{contents}/第一章 痛风/用X。".replace("/", "\n\n")
    assert texts("a.md", source) == ["第一章 痛风", "用X。"]


def test_references_are_left_out_up_to_the_next_chapter(texts):
    entries = ["[1] 某某. 痛风的治疗[J]. 某杂志, 2020, 1(2): 3-4.", "[2] Doe J, et al. Gout.", "Journal, 2019, 5: 6."]
    source = ["用甲药。", "# 参考文献", *entries, "哮喘", "# 1 治疗", "用乙药。"]
    assert texts("a.md", "\n\n".join(source)) == ["用甲药。", "哮喘", "1 治疗", "用乙药。"]
