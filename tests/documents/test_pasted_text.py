"""Text that was copied from printed pages."""

import re
import textwrap
from itertools import zip_longest
from random import Random

import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader

from kgbuild.core.errors import UnreadableFile
from kgbuild.documents.blocks import text_blocks
from tests.documents.pdf_files import FILLER, Pdf, wrap

GOUT = "痛风急性发作时应当尽早使用秋水仙碱，不能耐受的患者可以改用依托考昔，两者都无效时再短期口服泼尼松。"
ASTHMA = "哮喘的长期控制首选吸入布地奈德，症状仍然频繁的患者可以加用福莫特罗，任何时候都不应当使用普萘洛尔。"
HEADER = "某某医学杂志 2021 年 3 月第 12 卷第 3 期 Chin J Med, March 2021, Vol. 12, No. 3"
both_formats = pytest.mark.parametrize("name", ["a.txt", "a.md"])


@both_formats
@pytest.mark.parametrize("line_end", ["\n\n", "\r\r\n", "\r\n\r\n"])
def test_doubled_line_ends(texts, name, line_end):
    paragraphs = ["一、痛风", GOUT, "二、哮喘", ASTHMA]
    assert texts(name, line_end.join(line for own in paragraphs for line in textwrap.wrap(own, 24))) == paragraphs


@both_formats
def test_notes_without_full_stops_stay_apart(texts, name):
    notes = ["痛风发作时用秋水仙碱，疗程一周", "哮喘患者不用普萘洛尔，慎用吗啡", "癫痫首选丙戊酸钠，定期查肝功能"]
    assert texts(name, "\n\n".join(notes)) == notes


@both_formats
@pytest.mark.parametrize(
    "margin",
    ["\n\n·{}·\n\n", "\n\n第 {} 页\n\n内部资料请勿外传\n\n", f"\n\n· {{}} · {HEADER}\n\n", f"·· {{}}\n\n{HEADER}"],
)
def test_a_sentence_goes_on_past_the_margins_of_a_page(texts, name, margin):
    pages = [GOUT[:15], GOUT[15:] + "\n\n" + ASTHMA[:14], ASTHMA[14:]]
    assert texts(name, pages[0] + margin.format(11) + pages[1] + margin.format(12) + pages[2]) == [GOUT, ASTHMA]


def test_bare_page_numbers_go_but_a_column_of_numbers_stays(texts):
    lines = textwrap.wrap(GOUT * 8, 20)
    pages = [*lines[:4], "7", *lines[4:15], "8", *lines[15:]]
    assert "".join(texts("a.txt", "\n".join(pages))) == GOUT * 8
    assert texts("a.txt", "评分\n1\n2\n3") == ["评分", "1", "2", "3"]


def test_the_rows_of_a_pasted_table_head_nothing(sections):
    rows = ["药物 剂量 禁忌", "普萘洛尔 常规剂量 哮喘"]
    lines = ["一、痛风", *wrap(GOUT * 2, 24), *rows, *wrap(ASTHMA + GOUT, 24)]
    assert set(sections("a.txt", "\n\n".join(lines)).values()) == {"痛风"}


def test_line_numbers(texts):
    lines = [line for own in (GOUT, ASTHMA) for line in wrap(own, 24)]
    assert texts("a.txt", "\n".join(f"{number} {line}" for number, line in enumerate(lines, 1))) == [GOUT, ASTHMA]
    pdf = Pdf()
    for number, line in enumerate(lines, 1):
        pdf.text(40, 100 + 16 * number, str(number))
        pdf.text(80, 100 + 16 * number, line)
    assert "".join(texts("a.pdf", pdf.saved())) == GOUT + ASTHMA


def test_the_numbers_of_a_list_stay(texts):
    items = [f"{number} 第{number}种药，饭后服用。" for number in range(1, 9)]
    assert texts("a.txt", "\n".join(items)) == items


@pytest.mark.parametrize(
    ("written", "mended"),
    [
        ("每次2. 5 mg，最多7. 5 mg。", "每次2.5 mg，最多7.5 mg。"),
        ("剂量：2. 5 mg。", "剂量：2.5 mg。"),
        ("2. 10 mg，每日一次。", "2. 10 mg，每日一次。"),
        ("1. 2 型糖尿病", "1. 2 型糖尿病"),
        ("用法：1. 5岁以下减半；2. 12岁以上同成人。", "用法：1. 5岁以下减半；2. 12岁以上同成人。"),
    ],
)
def test_a_blank_after_a_decimal_point(texts, written, mended):
    assert texts("a.txt", written) == [mended]


def two_columns(seed):
    """Paragraphs under numbered titles, and their lines as pages whose columns were merged."""
    random, clauses = Random(seed), re.split("[，。]", GOUT + ASTHMA)[:-1]
    paragraphs = []
    for number in "一二三四五六七八":
        paragraphs += [f"{number}、治疗", *("，".join(random.sample(clauses, 4)) + "。" for _ in range(3))]
    lines = [line for own in paragraphs for line in re.findall(".{1,22}[，。]?", own)]
    pages = [(lines[start : start + 15], lines[start + 15 : start + 30]) for start in range(0, len(lines), 30)]
    return paragraphs, [[" ".join(row).strip() for row in zip_longest(*page, fillvalue="")] for page in pages]


@pytest.mark.parametrize("seed", range(3))
def test_merged_columns_are_parted_with_a_warning(read, seed):
    paragraphs, pages = two_columns(seed)
    (document,) = read("a.md", "\n\n".join(line for page in pages for line in (HEADER, *page)))
    assert "".join(own.prose.text for own in document.paragraphs) == "".join(paragraphs)
    assert "two columns" in document.warnings[0]
    for prose in (paragraph.prose for paragraph in document.paragraphs):
        start, end = prose.place(0, len(prose.text))
        assert all(start <= run.start and run.end <= end for run in prose.runs)


def test_merged_columns_with_no_page_breaks_are_left_out(read):
    lines = [line for seed in range(4) for page in two_columns(seed)[1] for line in page]
    (document,) = read("a.md", "\n\n".join(["# 痛风", *lines]))
    assert [own.prose.text for own in document.paragraphs] == ["痛风"]
    assert f"left out: {len(lines)}" in document.warnings[0]


def test_a_scanners_misplaced_brackets_are_put_in_their_stored_order(read):
    pdf, sentence = Pdf(), "首选利尿剂（如氢氯噻嗪）或钙拮抗剂（如氨氯地平）治疗。"
    pdf.canvas.drawImage(ImageReader(Image.new("L", (8, 8), 250)), 0, 0, 595, 842)
    # One run of text, in which each opening bracket is placed to the right of the character after it.
    run = " ".join(f"-800 <{ord(own):04x}> 1400" if own == "（" else f"<{ord(own):04x}>" for own in sentence)
    for row in range(6):
        pen = pdf.canvas.beginText(70, 740 - 16 * row)
        pen.setFont(pdf.font, 10)
        pdf.canvas.addLiteral(pen.getCode().replace("ET", f"[{run}] TJ ET"))
    pdf.lines(70, 220, wrap(FILLER * 3, 27))
    (document,) = read("a.pdf", pdf.saved())
    assert document.text.count(sentence) == 6
    assert "OCR" in document.warnings[0]


@both_formats
def test_scraps_never_break_the_reader_and_keep_their_places(read, name):
    scraps = [
        "第一章",
        "第二节 ",
        "一、",
        "二、",
        "（一）",
        "1.",
        "1.1",
        "3. 1 ",
        "附录",
        "目录",
        "参考文献",
        "[1] ",
        "指南",
    ]
    scraps += [
        "【禁忌】",
        "问：",
        "答：",
        "？",
        "。",
        "，",
        "：",
        "# ",
        "**",
        "·12·",
        HEADER,
        "摘要",
        "治疗",
        "说明书",
        " ",
    ]
    scraps += ["\n", "\n\n", "\n\n", "\n\n", "\f", "......3", "表1 ", "要点"]
    random = Random(0)
    for _ in range(250):
        text = "开头。\n\n" * random.randrange(2) + "".join(
            chr(0x5900 + n) if random.random() < 0.3 else random.choice(scraps) for n in range(50)
        )
        try:
            (document,) = read(name, text)
        except UnreadableFile as error:
            assert "no text to read" in str(error) or "garbled" in str(error)  # noqa: PT017
            continue
        assert all(all(block.section) and block.text for block in text_blocks(document))
        for paragraph in document.paragraphs:
            for match in re.finditer("[\u5900-\u5932]", paragraph.prose.text):
                assert text[slice(*paragraph.prose.place(*match.span()))] == match[0]
