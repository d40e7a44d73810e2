import re
import textwrap
from random import Random

import pytest

from kgbuild.documents.excerpts import excerpts
from kgbuild.documents.readers.markdown import read_markdown
from kgbuild.documents.readers.plain import read_text

TEXT = "第一節 肺炎\n常見發熱與咳嗽，可用青黴素治療。\n"


def prose(document):
    return [paragraph.prose.text for paragraph in document.paragraphs]


@pytest.mark.parametrize("data", [b"", b"\n", b"\r\n", b" "])
def test_a_blank_file_is_an_empty_document(data):
    assert prose(read_text(data)) == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gb18030", "big5", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("reader", [read_text, read_markdown])
def test_encodings_and_line_ends(reader, encoding, line_end):
    text = TEXT.replace("\n", line_end)
    document = reader(text.encode(encoding))
    assert document.text == text
    assert prose(document) == TEXT.splitlines()


@pytest.mark.parametrize("reader", [read_text, read_markdown])
@pytest.mark.parametrize("width", [16, 25, 38])
def test_hard_wrapped_lines_are_joined(reader, width):
    paragraphs = [
        "急性胆囊炎",
        "本病多由结石梗阻引起，主要表现为右上腹持续性疼痛，可向右肩背部放射，常伴恶心和呕吐，重者有寒战。",
        "【治疗】",
    ]
    text = "\n".join(line for paragraph in paragraphs for line in textwrap.wrap(paragraph, width))
    assert prose(reader(text.encode())) == paragraphs


def test_a_line_broken_early_before_an_english_word_is_joined():
    text = "肺炎（viral\npneumonia）多见于冬春季节，可以暴发或散发流行，儿童较为多见。"
    assert prose(read_text(text.encode())) == [text.replace("\n", " ")]


def test_lists_and_finished_lines_are_not_joined():
    lines = [
        "治疗本病的常用药物主要有以下这几种",
        "1.异烟肼，每日一次，空腹顿服效果更好",
        "2.利福平，每日一次，需要监测肝功能。",
        "停药后随访。",
    ]
    assert prose(read_text("\n".join(lines).encode())) == lines


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("口服**阿莫**西林或_头孢_ `CT`", ["口服阿莫西林或头孢 CT"]),
        ("**治疗：**口服", ["治疗：口服"]),
        ("[发热](发热.md '发热')发热![肺炎](肺炎.png)咳嗽", ["发热发热咳嗽"]),
        ("血糖&lt;3\\*2<sup>9</sup><!-- 肺炎 -->", ["血糖<3*2⁹"]),
        ("用~~阿司匹林~~布洛芬[^1]", ["用布洛芬"]),
        ("---\ntitle: 肺炎\n---\n正文\n\n```\n代码\n```", ["正文"]),
        ("> - 甲\n>   1. 乙\n\n    缩进的段落", ["甲", "1. 乙", "缩进的段落"]),
        ("| 甲 | 甲\\|乙 |\n|--|--|\n| 丙<br>丁 | |", ["甲", "甲|乙", "丙", "丁"]),
        ("<div><b>肺炎</b>&amp;<script>x</script></div>", ["肺炎&"]),
        ("##肺炎\n\n标题\n===", ["肺炎", "标题"]),
        ("\\#脚注", ["#脚注"]),
    ],
)
def test_markup_is_no_prose(source, expected):
    assert prose(read_markdown(source.encode())) == expected


@pytest.mark.parametrize("reader", [read_text, read_markdown])
def test_every_character_of_prose_knows_its_place(reader):
    """Each hanzi is used once, so a wrong place cannot hide behind an equal character."""
    marks = [
        "**",
        "*",
        "`",
        "\n",
        "\n\n",
        "\r\n",
        "\n# ",
        "\n- ",
        "\n  - ",
        "\n1. ",
        "\n> ",
        "|",
        "\n|-|-|\n",
        "[",
        "](x)",
    ]
    marks += [
        "&lt;",
        "\\*",
        "<b>",
        "  ",
        "\t",
        "\u200b",
        "😀",
        "𬌗",
        "。",
        "：\n",
        "\n（二）",
        "\n【治疗】",
        "\n第一节",
    ]
    random = Random(0)
    for _ in range(400):
        text = "开头的文字" + "".join(
            chr(0x5000 + n) if random.random() < 0.6 else random.choice(marks) for n in range(60)
        )
        seen = set()
        for excerpt in excerpts(reader(text.encode())):
            for match in re.finditer("[\u5000-\u503f😀𬌗]", excerpt.prose.text):
                assert text[slice(*excerpt.prose.place(*match.span()))] == match[0]
                seen.add(match[0])
        assert reader is read_markdown or seen >= set(re.findall("[\u5000-\u503f]", text))


@pytest.mark.parametrize("unit", ["肺炎可用青霉素治疗", "肺炎可用青霉素治疗。", "肺炎可用青霉素治疗。\n"])
def test_excerpts_are_short_cover_everything_and_keep_the_heading(unit):
    text = "第一节 肺炎\n" + unit * 2000
    covered = set()
    for excerpt in excerpts(read_text(text.encode())):
        assert len(excerpt.prose.text) < 4100
        for block in excerpt.blocks:
            assert [excerpt.prose.place(*title) for title in block.headings] == [(4, 6)]
            covered.update(range(*excerpt.prose.place(block.start, block.end)))
    assert covered >= {index for index, character in enumerate(text) if character != "\n"}
