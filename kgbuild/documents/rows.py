"""Files with one document a row: JSONL, CSV, TSV and xlsx."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass

from kgbuild.core.errors import UnreadableFile
from kgbuild.core.json_text import json_records
from kgbuild.documents.decoding import decode
from kgbuild.documents.document import Document, Paragraph, verbatim
from kgbuild.documents.lines import join_lines
from kgbuild.documents.plain import lines_of
from kgbuild.documents.sheets import NoHeader, Row, as_text
from kgbuild.text.spelling import identity

_USUAL_TEXT_FIELDS = ("text", "content", "正文", "内容", "文本")
_SURROGATE = re.compile("[\ud800-\udfff]")


@dataclass(frozen=True)
class Fields:
    """What the user said about the files: the columns of tables, and the encoding."""

    text: str | None = None
    id: str | None = None
    title: str | None = None
    encoding: str | None = None

    def text_columns(self, names: Collection[str]) -> list[str]:
        return [name for name in ([identity(self.text)] if self.text else _USUAL_TEXT_FIELDS) if name in names]


RowReader = Callable[[bytes, Callable[[list[str]], bool], str | None], Iterator[Row]]


def jsonl_rows(data: bytes, is_header: Callable[[list[str]], bool], encoding: str | None = None) -> Iterator[Row]:
    for number, record in json_records(decode(data, encoding)):
        if not isinstance(record, dict):
            raise UnreadableFile(f"line {number} is not a JSON object")
        # Lists and objects are no text, and half an emoji is no character.
        plain = {name: value for name, value in record.items() if not isinstance(value, list | dict)}
        yield f"line {number}", {identity(name): _SURROGATE.sub("\ufffd", as_text(plain[name])) for name in plain}


def read_rows(reader: RowReader, data: bytes, fields: Fields) -> Iterator[Document]:
    """Every row is checked before the first is given, so that a file fails as a whole."""
    try:
        rows = list(_checked(reader(data, lambda names: bool(fields.text_columns(names)), fields.encoding), fields))
    except NoHeader as error:
        raise _no_text_column(fields, error.columns) from error
    return (_document(*row) for row in rows)


def _checked(rows: Iterable[Row], fields: Fields) -> Iterator[tuple[str, str, str]]:
    seen: dict[str, str] = {}
    for number, (place, values) in enumerate(rows, 1):
        columns = fields.text_columns(values)
        if not columns:
            raise _no_text_column(fields, f"{', '.join(values)}, in {place}")
        if len(columns) > 1:
            raise UnreadableFile(f"the text could be in column {' or '.join(columns)}; choose with --text-field")
        for option, name in (("--id-field", fields.id), ("--title-field", fields.title)):
            if name and identity(name) not in values and (option == "--id-field" or number == 1):
                raise UnreadableFile(f"{place} has no column '{name}' for {option} (it has: {', '.join(values)})")
        text = values[columns[0]]
        if not text.strip():
            continue
        record_id = values.get(identity(fields.id or "id"), str(number)).strip()
        if not record_id or "\0" in record_id:
            raise UnreadableFile(f"{place} has text but no usable id")
        if record_id in seen:
            raise UnreadableFile(f"the id '{record_id}' is repeated, in {seen[record_id]} and {place}")
        seen[record_id] = place
        yield record_id, " ".join(values.get(identity(fields.title), "").split()) if fields.title else "", text


def _no_text_column(fields: Fields, columns: str) -> UnreadableFile:
    wanted = fields.text or " or ".join(_USUAL_TEXT_FIELDS)
    return UnreadableFile(f"it has no text column named {wanted} (it has: {columns}); name one with --text-field")


def _document(record_id: str, title: str, text: str) -> Document:
    head = f"{title}\n" if title else ""
    heading = verbatim(title, 0).stripped()
    paragraphs = [Paragraph(heading, level=0)] if heading.text else []
    return Document(head + text, paragraphs + join_lines(list(lines_of(text, len(head)))), record_id)
