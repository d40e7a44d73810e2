import csv
import io
import json
import zipfile
from random import Random

import docx
import pytest
from reportlab.pdfgen.canvas import Canvas

from kgbuild.core.errors import UnreadableFile
from kgbuild.documents.blocks import text_blocks
from kgbuild.documents.formats import read_file
from kgbuild.documents.readers.rows import Fields
from tests.helpers import as_docx, as_html, as_markdown, as_pdf, as_xlsx, saved

CHAPTER = [
    (1, "缺铁性贫血"),
    (2, "临床表现"),
    (
        0,
        "本病起病缓慢，早期可以没有任何不适，随着病情进展逐渐出现乏力、头晕、心悸和面色苍白，严重的患者还可出现异食癖。",
    ),
    (2, "治疗"),
    (0, "首先应当查明并去除引起缺铁的各种原因，同时口服硫酸亚铁，疗程不少于三个月，其间定期复查。"),
]
ROWS = [("a", "肺炎可用青霉素治疗，疗程一周。"), ("b", '哮喘,表现为"喘息";\n可用茶碱。')]


def outline(document):
    return [(len(block.section) if block.kind == "heading" else 0, block.text) for block in text_blocks(document)]


@pytest.mark.parametrize(
    ("name", "write"), [("a.md", as_markdown), ("a.HTML", as_html), ("a.docx", as_docx), ("a.PDF", as_pdf)]
)
def test_every_format_gives_the_same_chapter_without_page_furniture(read, name, write):
    assert outline(*read(name, write(CHAPTER))) == CHAPTER


def test_a_pdf_knows_its_pages(read):
    (document,) = read("a.pdf", as_pdf(CHAPTER))
    assert [document.page_at(document.text.index(word)) for word in ("乏力", "定期复查")] == [1, 2]


def test_html_gives_what_a_reader_sees(read):
    page = """<nav>首页</nav><header><h1>肺<b>炎</b></h1></header><script>哮喘</script><p hidden>痛风</p>
    <p>可用阿莫
    西林<!-- 注 -->，CT &lt; 3<span style="display: none">麻疹</span>。<footer>版权</footer>"""
    assert outline(*read("a.html", page)) == [(1, "肺炎"), (0, "可用阿莫西林，CT < 3。")]
    assert outline(*read("a.html", "")) == []


def test_word_tables_lists_and_tracked_changes(read):
    document = docx.Document()
    paragraph = document.add_paragraph("口服", style="List Bullet")
    for change, word in (("del", "阿司匹林"), ("ins", "布洛芬")):
        wrapper = docx.oxml.OxmlElement(f"w:{change}")
        wrapper.append(paragraph.add_run(word)._r)
        paragraph._p.append(wrapper)
    table = document.add_table(2, 2)
    table.cell(0, 0).merge(table.cell(1, 0)).text = "肺炎"
    table.cell(1, 1).text = "青霉素"
    (found,) = read("a.docx", saved(document))
    assert [(p.prose.text, p.depth, p.cell) for p in found.paragraphs] == [
        ("口服布洛芬", 1, None),
        ("肺炎", 0, (0, 0)),
        ("肺炎", 0, (1, 0)),
        ("青霉素", 0, (1, 1)),
    ]


def records(documents):
    return [(document.record_id, document.text) for document in documents]


def test_tables_as_people_save_them(read):
    random = Random(0)
    for _ in range(150):
        above = random.choice([[], [["2024年病例汇总"]], [["病例", ""], [], ["导出时间", "今天"]]])
        header = random.choice([["id", "text"], ["ID", " Text "], ["id", "正文"]])
        rows = [
            *above,
            header,
            ROWS[0],
            *random.choice([[], [[]], [["", ""]]]),
            ROWS[1],
            *random.choice([[], [["", ""]]]),
        ]
        file = io.StringIO()
        quoting = random.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
        csv.writer(
            file, delimiter=random.choice(",;\t"), lineterminator=random.choice(["\n", "\r\n"]), quoting=quoting
        ).writerows(rows)
        data = file.getvalue().encode(random.choice(["utf-8", "utf-8-sig", "gb18030", "utf-16"]))
        assert records(read(random.choice(["a.csv", "a.tsv"]), data)) == ROWS


def test_typed_tables_need_no_quoting_where_it_is_plain_what_is_meant(read):
    assert records(read("a.csv", "text\n肺炎,发热\n")) == [("1", "肺炎,发热")]
    assert records(read("a.tsv", 'id\ttext\n7\t"三高"人群\n')) == [("7", '"三高"人群')]


def test_xlsx_sheets(read):
    book = as_xlsx([["汇总"], [], ["编号", "描述"], [1.0, "肺炎"]], [["备注"]], [["描述", "编号"], ["哮喘", 2]])
    assert records(read("a.xlsx", book, text="描述", id="编号")) == [("1", "肺炎"), ("2", "哮喘")]


def test_jsonl_ids_and_titles(read):
    lines = "\r\n\r\n".join(json.dumps({"病": key, "text": text}) for key, text in ROWS)
    assert records(read("a.jsonl", lines)) == [("1", ROWS[0][1]), ("2", ROWS[1][1])]
    first = read("a.jsonl", lines, title="病")[0]
    assert (first.text, first.paragraphs[0].level) == (f"a\n{ROWS[0][1]}", 0)


def scanned_pdf():
    file = io.BytesIO()
    canvas = Canvas(file)
    canvas.rect(10, 10, 500, 700, fill=1)
    canvas.save()
    return file.getvalue()


def zip_that_claims(size):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("word/document.xml", "")
        archive.filelist[0].file_size = size
    return file.getvalue()


BAD_FILES = [
    ("scan.pdf", scanned_pdf(), "no text layer"),
    ("locked.pdf", as_pdf(CHAPTER, encrypt="secret"), "encrypted"),
    ("cut.pdf", as_pdf(CHAPTER)[:200], "corrupt"),
    ("cut.docx", as_docx(CHAPTER)[:2000], "corrupt"),
    ("locked.xlsx", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(512), "encrypted"),
    ("bomb.docx", zip_that_claims(2 * 10**9), "past the limit of 500 MB"),
    ("old.doc", b"\xd0\xcf\x11\xe0", "legacy .doc"),
    ("picture.txt", b"\x89PNG\r\n\x1a\n" + Random(0).randbytes(2000), "binary"),
    ("none.csv", "病名,描述\n肺炎,发热", "no text column .*病名, 描述.*--text-field"),
    ("two.csv", "text,内容\n肺炎,发热", "text or 内容"),
    ("twice.csv", "text,text\n肺炎,发热", "two columns"),
    ("ids.csv", "id,text\n1,肺炎\n1,哮喘", "'1' is repeated, in line 2 and line 3"),
    ("commas.csv", "id,text\n1,肺炎,发热", "line 2 has more cells"),
    ("quote.csv", 'id,text\n1,"肺炎\n2,哮喘', "quotation mark"),
    ("broken.jsonl", '{"text": "肺炎"}\n{"text"', "line 2 is not JSON"),
    ("field.jsonl", '{"text": "肺炎"}\n{"body": "哮喘"}', "no text column .*line 2"),
]


@pytest.mark.parametrize(("name", "data", "cause"), BAD_FILES, ids=[name for name, *_ in BAD_FILES])
def test_a_bad_file_is_refused_with_its_cause(read, name, data, cause):
    with pytest.raises(UnreadableFile, match=cause):
        read(name, data)


def test_a_file_past_the_limit_is_not_opened(tmp_path):
    with (tmp_path / "huge.txt").open("wb") as file:
        file.truncate(101_000_000)
    with pytest.raises(UnreadableFile, match="past the limit of 100 MB"):
        read_file(tmp_path / "huge.txt", Fields())
