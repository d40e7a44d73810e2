"""The parts of a publication that state no facts: its contents, references, index and credits."""

import re
from collections.abc import Iterator, Sequence

from kgbuild.documents.outline.numbering import opens_appendix, read_number
from kgbuild.documents.readers.pdf.layout.lines import in_rows
from kgbuild.documents.readers.pdf.layout.printed import PrintedParagraph
from kgbuild.documents.readers.pdf.layout.sheet import BodyType, Sheet
from kgbuild.documents.readers.pdf.tables.table import Table
from kgbuild.documents.repair.apparatus import CITES, CONTENTS, REFERENCES

_LEADER = re.compile(r"(?:[.·．‥⋯]\s*){6,}|(?:…\s*){3,}|…\s*\d+$")
_PAGE_NUMBER = re.compile(r"(?<!\d\.)\b\d{1,4}[)）]?$")
_INDEX = re.compile(r".{0,14}索\s*引")
_CREDITS = re.compile(
    r"[(（]?(?:利益冲突|通[信讯]作者|作者单位|作者简介|基金项目|收稿日期|本文编辑|引用本文|中图分类号|DOI|执\s*笔|志\s*谢|致\s*谢)(?:者|人|专家|声明)?[\s:：(（]"
)
_MEMBERS = re.compile(r"(?:医院|中心|研究所)[(（][一-鿿]{2,3}[、)）]")
_EMAIL = re.compile(r"(?i)e-?mail\s*[:：].*@")
_AFFILIATION = re.compile(r"[(（][^()（）]*(?:医院|大学|中心|研究所|学院)[^()（）]*[)）]")


def remove_contents(sheet: Sheet) -> None:
    """From the first entry with a row of dots to the last. Chapters between them often have none."""
    entries = (row for row in in_rows(sheet.lines) if _PAGE_NUMBER.search(row[-1].text))
    leaders = [line for row in entries for line in row if _LEADER.search(line.text)]
    if len(leaders) < 3:
        return
    top, bottom = leaders[0].baseline, leaders[-1].baseline
    for row in reversed(in_rows(line for line in sheet.lines if line.baseline < top - 1)):
        if not (row[-1].text[-1:].isdecimal() or CONTENTS.fullmatch("".join(line.text for line in row))):
            break
        top = row[0].baseline
    for row in in_rows(line for line in sheet.lines if line.baseline > bottom + 1):
        if not row[-1].text.isdecimal():
            break
        bottom = row[0].baseline
    sheet.lines = [line for line in sheet.lines if not top - 3 < line.baseline < bottom + 3 or line.text.endswith("。")]


def without_apparatus(blocks: Sequence[PrintedParagraph | Table], body: BodyType) -> Iterator[PrintedParagraph | Table]:
    listing = False
    for block in blocks:
        if isinstance(block, Table):
            # An index has columns as a table has. A table that floats among the references has a caption.
            if not listing or block.first.caption:
                yield block
            continue
        text = block.text
        if REFERENCES.match(text) or (_INDEX.fullmatch(text) and body.is_large(block.first.line)):
            listing = True
        elif listing and _ends_references(block, body):
            listing = False
        if not (listing or _is_credit(text)):
            yield block


def _is_credit(text: str) -> bool:
    is_names = len(names := _AFFILIATION.findall(text)) >= 2 and len("".join(names)) > len(text) / 2
    is_list = "。" not in text and (len(_MEMBERS.findall(text)) >= 4 or bool(_EMAIL.search(text)))
    return is_names or is_list or bool(_CREDITS.match(text))


def _ends_references(paragraph: PrintedParagraph, body: BodyType) -> bool:
    line, text = paragraph.first.line, paragraph.text
    if opens_appendix(text):
        return True
    if CITES.search(text) or not line.n_hanzi or body.is_small(line):
        return False
    number = read_number(text)
    is_heading = body.is_bold(line) or body.is_large(line) or (number and number.style in ("章", "节", "一、", "【】"))
    return bool(is_heading) or (text.endswith("。") and not text.startswith("["))
