import json

import pytest
from selectolax.lexbor import LexborHTMLParser

from kgbuild.core.errors import UnreadableFile
from kgbuild.documents.blocks import text_blocks
from kgbuild.documents.readers.html_source import prepared


@pytest.mark.parametrize(
    "page",
    [
        "<!doctype html><title>首页</title><article><p>甲。</p><p>乙。</p></article>",
        "<html><body><p>甲。</p></body></html><p>乙。</p>",
        "<p><b>甲。<p><font>乙。",
        "<table><tr><td>甲。<td>乙。",
        "<p>甲。<!-- <p>乙。",
        "<script src='a.js'/><p>甲。<nav><p>乙。",
        "<title>甲。</head><body><p>乙。",
        "<body style='display:none'><p>甲。<i class=iconfont>\ue601</i><p>乙。",
        "<div>" * 3000 + "甲。<div>乙。",
    ],
    ids=lambda page: page[:30],
)
def test_a_loosely_written_page_loses_nothing(texts, page):
    assert texts("a.html", page) == ["甲。", "乙。"]


@pytest.mark.parametrize(
    ("page", "printed"),
    [
        ("维生素D<sup>2</sup>和B<sub>12</sub><sup><a href=#r>[3]</a></sup>", "维生素D和B12"),
        ("4×10<span style='vertical-align:super'>9</span>/L，Ca<sup>2+</sup>", "4×10⁹/L，Ca²⁺"),
        ("<span style='font-family:Symbol'>b</span>受体", "β受体"),
        ("用<strike>吗啡</strike><span style='text-decoration: line-through'>可待因</span>茶碱", "用茶碱"),
    ],
)
def test_text_is_read_as_printed(texts, page, printed):
    assert texts("a.html", page) == [printed]


def test_a_heading_that_is_left_open_ends_at_the_first_sentence(sections):
    assert sections("a.html", "<h1>疟疾<p>用氯喹。<p>或奎宁。")["或奎宁。"] == "疟疾"


def test_an_unclosed_tag_that_hides_text_is_named(read):
    assert "<del> is never closed" in read("a.html", "<p>甲。<del>乙。<p>丙。")[0].warnings[0]


def test_a_page_may_name_its_encoding(texts):
    assert texts("a.html", "<meta charset=big5><p>痛風，每盒€8。".encode("cp950")) == ["痛風，每盒€8。"]


def test_a_page_that_is_nested_too_deeply_is_refused(read):
    with pytest.raises(UnreadableFile, match="limit of 10,000"):
        read("a.html", "<div>" * 200_000 + "深处")


def test_unclosed_fonts_are_not_opened_again_in_every_paragraph(texts):
    page = "".join(f"<p><font color=#{n:06}>第{n}段。" for n in range(1000)) + "<p>用<s>吗啡</s>茶碱。"
    assert len(LexborHTMLParser(prepared(page)[0]).css("font")) < 20_000
    assert texts("a.html", page)[-2:] == ["第999段。", "用茶碱。"]


def test_a_field_may_hold_html(read):
    record = {"病": "肝炎", "text": "<h2>检查</h2><p>若ALT<ULN，查B<sub>12</sub>&gt;9。</p>"}
    (document,) = read("a.jsonl", json.dumps(record), title="病")
    assert [(block.section, block.text) for block in text_blocks(document)][-1] == (
        ["肝炎", "检查"],
        "若ALT<ULN，查B12>9。",
    )
    assert document.text == "肝炎\n检查\n若ALT<ULN，查B12>9。\n"
