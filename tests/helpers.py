"""Stores with chosen statements, and files in each format."""

import csv
import io
import os
import re
import textwrap
from pathlib import Path

import docx
import openpyxl
import pytest
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfgen.canvas import Canvas

from kgbuild.core.statements import Statement
from kgbuild.graph.index import keep_indexed
from kgbuild.store.store import open_store
from kgbuild.store.tables import DocumentKey, Reading
from kgbuild.store.view import View

REPOSITORY = Path(__file__).parent.parent

AWKWARD_NAMES = [
    "5'-核苷酸酶",
    "白蛋白\\球蛋白比值",
    '甲"乙",丙;丁',
    "`}) DETACH DELETE n //",
    "<a href='x'>&amp;]]>",
    "=1+1",
    "𬌗😀",
    "\\u0060",
]


def lacking(what):
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(what)


def statement(subject, predicate, obj, assertion="affirmed", score=0.9, types=("疾病", "药物"), text=None, **way):
    """`way` gives qualifiers by kind, such as when="儿童" or when=["儿童", "重症"]."""
    qualifiers = [(kind, one) for kind, words in way.items() for one in ([words] if isinstance(words, str) else words)]
    text = text or "，".join([subject, obj, *(words for _, words in qualifiers)])
    source = {
        "section": [],
        "page": None,
        "text": text,
        "text_span": (0, len(text)),
        "subject_text": subject,
        "subject_span": (0, len(subject)),
        "object_text": obj,
        "object_span": (len(subject) + 1, len(subject) + 1 + len(obj)),
    }
    if qualifiers:
        source["qualifiers"] = [
            {"kind": kind, "text": words, "span": (text.find(words), text.find(words) + len(words))}
            for kind, words in qualifiers
        ]
    return Statement(subject, types[0], predicate, obj, types[1], score, assertion, source, subject, obj)


def fill_store(documents, out="kg", name="test"):
    """Make the store hold just `documents`, a list of statements by file name."""
    Path(out).mkdir(exist_ok=True)
    with open_store(Path(out), create=True) as store:
        keep_indexed(store)
        store.set_view(View(name, 0.5))
        store.add_extractor("test", {})
        for doc, statements in documents.items():
            store.add(DocumentKey(".", doc, doc), Reading(repr(statements), "test", 0, ""), statements)
        store.remove([key for key in store.documents(".") if key.doc not in documents])


def write_verdicts(*rows, name="verdicts.csv"):
    """Each row is a subject, predicate, object and verdict, and may go on with a note and a reviewer."""
    with open(name, "w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows([("subject", "predicate", "object", "verdict", "note", "reviewer"), *rows])
    return name


def drug_documents():
    """One statement for each drug predicate, and for each type that only they have."""
    facts = [
        ("禁忌", "痛风", "疾病"),
        ("慎用", "孕妇", "人群"),
        ("不良反应", "低钾血症", "症状"),
        ("相互作用", "地高辛", "药物"),
        ("所属类别", "噻嗪类利尿剂", "药物"),
        ("用法用量", "每次12.5～25mg，1次/日", "用法"),
    ]
    return {"说明书.txt": [statement("氢氯噻嗪", name, obj, types=("药物", kind)) for name, obj, kind in facts]}


def qualified_documents():
    """Treatments that are conditional, graded, excepted and plain, and one that is denied under a condition."""
    treats = ("高血压", "药物治疗")
    return {
        "甲.md": [
            statement(*treats, "ACEI", when="合并糖尿病", grade="首选"),
            statement(*treats, "氨氯地平", grade="一线"),
            *(statement(*treats, drug) for drug in ("卡托普利", "呋塞米")),
        ],
        "乙.md": [
            statement(*treats, "ACEI", score=0.8, when="合并心力衰竭"),
            statement(*treats, "卡托普利", "negated", when="妊娠"),
            statement(*treats, "利血平", "negated", when="老年"),
        ],
    }


def awkward_documents():
    text = 'a\0b\x0c\x1b\ufffe\u2028\r\n"c"\\;\x1f'
    return {"怪;名.txt": [statement("黄疸", "相关（导致）", name, text=text) for name in AWKWARD_NAMES]}


def as_docx(lines):
    """`lines` are (heading level or 0, text)."""
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "糖尿病专科医院"
    for level, text in lines:
        document.add_heading(text, level) if level else document.add_paragraph(text)
    return saved(document)


def as_html(lines):
    body = "".join(f"<h{level}>{text}</h{level}>" if level else f"<p>{text}</p>" for level, text in lines)
    return f"<html><head><title>糖尿病专科医院</title></head><body>{body}</body></html>".encode()


def as_markdown(lines):
    return "\n\n".join(f"{'#' * level} {text}".strip() for level, text in lines).encode()


def as_pdf(lines, width=22, lines_a_page=6, **options):
    pdfmetrics.registerFont(UnicodeCIDFont("STSong-Light"))
    file = io.BytesIO()
    canvas = Canvas(file, **options)
    wrapped = [(level, part) for level, text in lines for part in textwrap.wrap(text, width)]
    for page, first in enumerate(range(0, len(wrapped), lines_a_page), 1):
        canvas.setFont("STSong-Light", 9)
        canvas.drawString(72, 810, "糖尿病专科医院")
        canvas.drawString(290, 30, f"- {page} -")
        for row, (level, text) in enumerate(wrapped[first : first + lines_a_page]):
            canvas.setFont("STSong-Light", 22 - 3 * level if level else 12)
            canvas.drawString(72, 760 - 24 * row, text)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def as_xlsx(*sheets):
    book = openpyxl.Workbook()
    for index, rows in enumerate(sheets):
        sheet = book.create_sheet() if index else book.active
        for row in rows:
            sheet.append(row)
    return saved(book)


def saved(office_file):
    file = io.BytesIO()
    office_file.save(file)
    return file.getvalue()


def cypher_examples():
    return re.findall(r"```cypher\n(.*?)```", (REPOSITORY / "docs/neo4j.md").read_text(encoding="utf-8"), re.DOTALL)


def neo4j_edges(cypher, graph):
    rows = cypher(
        "MATCH (s:Entity)-[r {graph: $graph}]->(o:Entity) "
        "RETURN s.name, type(r), o.name, r.score, r.assertion, r.support",
        graph=graph,
    )
    return sorted(map(tuple, rows))


def expected_in_neo4j(edges):
    return sorted(
        (e["subject"], e["predicate"], e["object"], e["score"], e["assertion"], len(e["evidence"])) for e in edges
    )
