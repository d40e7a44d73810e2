import re
from random import Random

import pytest

from kgbuild.core.errors import UnreadableFile
from kgbuild.documents.readers.markdown import read_markdown


@pytest.mark.parametrize(
    "text",
    [
        "每次2*125mg，连用2*5天",
        "每次2片*3次，共7片*2板",
        "HLA-B*5801或CYP2C19*2/*3",
        "每日1~~2次，连用5~~7天",
        "5mg~~10mg，或1片~~2片",
        "每日1~2次，连用5~7天",
        "ALT<ULN 且 AST>40",
        "每盒$5，每箱$50",
    ],
)
def test_arithmetic_is_no_markup(texts, text):
    assert texts("a.md", text) == [text]


@pytest.mark.parametrize(
    ("source", "printed"),
    [
        ("每日~~4~~2次，*每次2*5mg*", "每日2次，每次2*5mg"),
        ("维生素D<sup>2</sup>，3×10<sup>9</sup>/L，B<sub>6</sub>", "维生素D，3×10⁹/L，B6"),
        ("叶酸^\\[1\\]^和钙剂^[2,3]^", "叶酸和钙剂"),
        ("3×10^9^/L，维生素B~12~^4^", "3×10⁹/L，维生素B12"),
        (r"维生素  $\mathbf{B}_{6}$  每日 $5\sim 10\mathrm{mg} / \mathrm{m}^2$ 。", "维生素B6每日5～10mg/m²。"),
        (r"每次 \(5\sim 8\mathrm{mg}\) ，至 \(>60\) 岁\[3\]，\(8\cmH_2O\)", "每次5～8mg，至>60岁[3]，8cmH2O"),
        (r"见\(1\)项", "见(1)项"),
        (r"$\beta_2$ 受体 $^{[3,4]}$ ， $\geq 38^{\circ}C$", "β2受体，≥38℃"),
        ("用<del>吗啡</del><span hidden>可<span>待</span>因</span>茶碱", "用茶碱"),
        ("<!-- 一\n\n二 -->\n正文", "正文"),
    ],
)
def test_what_converters_write(texts, source, printed):
    assert texts("a.md", source) == [printed]


def test_unclosed_comments_hide_nothing(texts):
    assert texts("a.md", "甲。" + "<!--" * 20_000 + "\n\n乙 --> 丙。") == ["甲。", "乙 --> 丙。"]


@pytest.mark.parametrize(
    ("source", "paragraphs"),
    [
        ("常有间歇性跛\n行，可用西洛\n他唑治疗。", ["常有间歇性跛行，可用西洛他唑治疗。"]),
        ("青光眼患者不\n宜使用阿托\n品。", ["青光眼患者不宜使用阿托品。"]),
        ("一、治疗\n用茶碱。", ["一、治疗", "用茶碱。"]),
        ("社区获得性肺炎\n可用青霉素。", ["社区获得性肺炎", "可用青霉素。"]),
        ("成份：甲、乙\n性状：白色片。", ["成份：甲、乙", "性状：白色片。"]),
        ("甲药，口服\n乙药，静滴", ["甲药，口服", "乙药，静滴"]),
    ],
)
def test_short_lines_are_joined_only_within_a_sentence(texts, source, paragraphs):
    assert texts("a.md", source) == paragraphs


@pytest.mark.parametrize(
    ("headings", "section"),
    [
        (["第一节 疟疾", "一、治疗", "第二节 癫痫", "一、诊断", "（一）病史", "二、治疗"], "癫痫 > 治疗"),
        (["诊疗常规", "1 疟疾", "1.1 诊断", "2 癫痫", "2.1 治疗"], "诊疗常规 > 癫痫 > 治疗"),
        (["疟疾", "一、诊断", "二、治疗", "癫痫", "一、治疗"], "癫痫 > 治疗"),
        (["疟疾", "【治疗】", "癫痫", "【治疗】"], "癫痫 > 治疗"),
        (["疟疾", "治疗", "癫痫", "诊断", "治疗"], "癫痫 > 治疗"),
        (["1 疟疾", "1.1 治疗", "2 COPD", "2.1 治疗", "2.1.1 药物", "2.1.1.1 茶碱", "2.2 ICS"], "COPD > ICS"),
        (["1 疟疾", "1.1 治疗", "1.1.1.1 氯喹", "1.1.2 手术"], "疟疾 > 治疗 > 手术"),
        (["疟疾", "不宜同服的食物", "治疗"], "治疗"),
        (["疟疾", "一、治疗", "癫痫"], "癫痫"),
        (["氯喹片说明书", "【注意事项】", "视网膜病", "【禁忌】"], "氯喹片说明书 > 禁忌"),
        (["氯喹片说明书", "性状：", "禁忌："], "氯喹片说明书 > 禁忌"),
    ],
)
@pytest.mark.parametrize("hashes", ["#", "##"])
def test_headings_of_one_level_are_nested_by_their_numbers(sections, hashes, headings, section):
    source = "\n\n正文。\n\n".join(f"{hashes} {heading}" for heading in headings)
    assert sections("a.md", f"{source}\n\n末段。")["末段。"] == section


def test_a_heading_that_the_converter_missed_takes_its_place_in_the_series(sections):
    found = sections("a.md", "# 氯喹片说明书\n\n# 【禁忌】\n\n孕妇禁用。\n\n【适应症】用于疟疾。")
    assert found["用于疟疾。"] == "氯喹片说明书 > 适应症"


def test_headings_that_have_levels_keep_them(sections):
    assert sections("a.md", "# 疟疾\n## 脑型疟疾\n## 预防\n末段。")["末段。"] == "疟疾 > 预防"


@pytest.mark.parametrize("unclosed", ["<table><tr><td>病<td>禁用<tr><td>哮喘<td>吗啡", "<div hidden>", "<h3>"])
def test_a_heading_ends_html_that_was_left_open(sections, unclosed):
    assert sections("a.md", f"{unclosed}\n\n# 疟疾\n\n用氯喹。")["用氯喹。"] == "疟疾"


def test_a_label_s_title_is_a_heading_though_unmarked(sections):
    assert (
        sections("a.md", "氯喹片说明书\n\n# 性状：\n\n白色。\n\n# 禁忌：\n\n孕妇。")["孕妇。"] == "氯喹片说明书 > 禁忌"
    )


def test_a_deep_list_is_read_whole_or_refused(texts):
    def nested(depth):
        return "".join(f"{'  ' * level}- 第{level}层\n" for level in range(depth)) + "\n末段。"

    assert texts("a.md", nested(50))[-2:] == ["第49层", "末段。"]
    for source in (nested(51), nested(300), ">" * 5000 + "深处"):
        with pytest.raises(UnreadableFile, match="limit of 50 levels"):
            texts("a.md", source)


def test_prose_in_a_code_block_is_named(read):
    assert "code blocks" in read("a.md", "正文。\n\n```\n疟疾，用氯喹。")[0].warnings[0]


def test_masks_keep_every_character_in_its_place():
    marks = ["<table>", "<tr>", "<td rowspan=2>", "</td>", "</table>", "<br>", "<sup>", "</sup>", "<!--", "-->", "<h2>"]
    marks += [
        "$",
        r"$\mu$",
        "2*3",
        "2~~3",
        "~~",
        "^2^",
        "\n",
        "\n\n",
        "\r\n",
        "\n# 【",
        "】",
        "|",
        "\n|-|-|\n",
        " ",
        "\\|",
    ]
    random = Random(0)
    for _ in range(1000):
        text = "开头\n\n" + "".join(
            chr(0x5000 + n) if random.random() < 0.5 else random.choice(marks) for n in range(60)
        )
        for paragraph in read_markdown(text.encode()).paragraphs:
            assert not re.search("[\ufdd0\ufdd1]", paragraph.prose.text)
            for match in re.finditer("[\u5000-\u503f]", paragraph.prose.text):
                place = text[slice(*paragraph.prose.place(*match.span()))]
                assert place == match[0] or (match[0] in place and re.search(r"[$^]|<sup>", text))
