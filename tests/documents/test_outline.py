import pytest

from kgbuild.documents.blocks import text_blocks
from kgbuild.documents.document import Document, Paragraph, TextBuilder
from kgbuild.documents.excerpts import excerpts
from kgbuild.documents.readers.html import read_html
from kgbuild.documents.readers.markdown import read_markdown
from kgbuild.documents.readers.plain import read_text


def section_of_x(document):
    (section,) = [
        [excerpt.prose.text[start:end] for start, end in block.headings]
        for excerpt in excerpts(document)
        for block in excerpt.blocks
        if "X" in excerpt.prose.text[block.start : block.end]
    ]
    return " > ".join(section)


@pytest.mark.parametrize(
    ("lines", "section"),
    [
        ("第一章 呼吸/第一节 肺炎/【治疗】/略。/第二节　哮喘/【治疗】/用X。", "呼吸 > 哮喘 > 治疗"),
        ("第一章 呼吸/第一节 肺炎/略。/第二章 消化/用X。", "消化"),
        ("一、肺炎/（一）病因/略。/（二）治疗/用X。", "肺炎 > 治疗"),
        ("一、概述/略。/二、肺炎/【治疗】/用X。", "肺炎 > 治疗"),
        ("一、肺炎/【治疗】/略。/二、哮喘/用X。", "哮喘"),
        ("肺炎/【治疗】/（一）一般治疗　休息。/（二）药物治疗/1.抗菌　用X。", "肺炎 > 治疗 > 药物治疗 > 抗菌"),
        (
            "心律失常/（一）房颤　略。/【治疗】/（一）复律　略。/（二）抗凝/【随访】/（二）室速　略。/【治疗】用X。",
            "心律失常 > 室速 > 治疗",
        ),
        ("肺炎/1.病毒性肺炎　略。/2.真菌性肺炎　略。/【治疗】/用X。", "肺炎 > 治疗"),
        ("肺炎/临床表现/略。/治疗/略。/哮喘/临床表现/略。/治疗/用X。", "哮喘 > 治疗"),
        ("肺结核/治疗/异烟肼/利福平/X胺", "肺结核 > 治疗"),
        ("肺结核/治疗/异烟肼/利福平/哮喘/治疗/用X。", "哮喘 > 治疗"),
        ("高血压指南/一、治疗/略。/利尿剂/用X。/二、随访/略。", "高血压指南 > 治疗 > 利尿剂"),
        ("肺炎/一、病因/略。/二、治疗/略。/哮喘/一、病因/有X。", "哮喘 > 病因"),
        ("1 肺炎/1.1 治疗/略。/2 哮喘/2.1 治疗/2.5mg的X。", "哮喘 > 治疗"),
        ("略。痛风的常用药物有：/• 秋水仙碱/• X", "痛风的常用药物有"),
        ("痛风的常用药物有：/• 秋水仙碱/另外，哮喘可用X。", ""),
        ("痴呆/【治疗】/多奈哌齐：/略。/美金刚：/每日用X。", "痴呆 > 治疗 > 美金刚"),
        ("心衰/【治疗】/1.限盐。/2.避免应用某些药物。/（1）X。", "心衰 > 治疗 > 避免应用某些药物"),
        ("心衰/【治疗】/略。下列药物应当避免。/（1）略。/（2）X。", "心衰 > 治疗 > 下列药物应当避免"),
        ("心衰/【治疗】/1.避免应用某些药物。/（1）略。/2.利尿　用X。", "心衰 > 治疗 > 利尿"),
        ("卒中/一、概述/略。/二、一级预防/用X。", "卒中 > 一级预防"),
        ("卒中/一、概述/略。/二、三级预防都用X。", "卒中 > 概述"),
        ("卒中/常用措施如下：/（一）降压/略。/（二）降脂/略。/再用X。", "卒中 > 常用措施如下 > 降脂"),
    ],
)
def test_plain_text(lines, section):
    assert section_of_x(read_text(lines.replace("/", "\n").encode())) == section


@pytest.mark.parametrize(
    ("source", "section"),
    [
        ("# 书\n## 肺炎\n### 治疗\n略。\n## 二、哮喘\n【治疗】\n\n用X。", "书 > 哮喘 > 治疗"),
        ("# 用药\n- 肺炎\n  - 青霉素\n- 哮喘\n  - X", "用药 > 哮喘"),
        ("# 用药\n|序号|疾病|首选|\n|-|-|-|\n|1|肺炎|青霉素|\n|2|哮喘|X|", "用药 > 2 > 哮喘 > 首选"),
        ("|药名|英文名|不良反应|\n|-|-|-|\n|氯沙坦|losartan|X|", "氯沙坦 > 不良反应"),
        ("|疾病|首选|\n|-|-|\n|肺炎|青霉素|\n\n用X。", ""),
    ],
)
def test_markdown(source, section):
    assert section_of_x(read_markdown(source.encode())) == section


def test_a_merged_cell_heads_each_of_its_rows():
    page = "<table><tr><th>疾病<th>药物<tr><td rowspan=2>肺炎<td>青霉素<tr><td>X<tr><td>哮喘<td>茶碱</table>"
    assert section_of_x(read_html(page.encode())) == "肺炎 > 药物"


def test_a_reader_can_give_a_title_or_rule_one_out():
    text = TextBuilder()
    paragraphs = [
        Paragraph(text.add("肺炎多由细菌引起。"), title=(0, 2)),
        Paragraph(text.add("1. 要点"), title=(0, 0)),
        Paragraph(text.add("可用青霉素。")),
    ]
    blocks = text_blocks(Document(text.text, paragraphs))
    assert [(block.kind, block.section) for block in blocks] == [("paragraph", ["肺炎"])] * 3
