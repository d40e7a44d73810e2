"""Rows of head, tail, label and text, as in SanWen and FinRE. Rows with the same text are one record."""

import re
from collections.abc import Iterator

from kgbuild.core.errors import KgbuildError
from kgbuild.core.json_text import LINE_END
from kgbuild.datasets.labelled import Entity, Record, Triple

NO_RELATION = {"unknown", "na", "n/a", "none", "no_relation", "other", "无关系"}
_TEXT_COLUMNS = {"text", "sentence", "文本", "句子"}
# As a spreadsheet saves a cell that has quotes in it.
_QUOTED = re.compile(r'"((?:[^"]|"")*""(?:[^"]|"")*)"')


def rows(text: str, file: str) -> Iterator[tuple[str, Triple, str]]:
    """Each row's place, its triple (whose predicate may mean "no relation"), and its text."""
    lines = [(number, line) for number, line in enumerate(LINE_END.split(text), 1) if line.strip()]
    for number, line in lines:
        cells = [_unquoted(cell.strip().lstrip("\ufeff")) for cell in line.split("\t", 3)]
        if len(cells) < 4 or not all(cells):
            raise KgbuildError(f"{file}, line {number}: a row needs head, tail, label and text, with tabs between.")
        head, tail, label, sentence = cells
        if sentence.lower() not in _TEXT_COLUMNS:
            yield f"{file}, line {number}", Triple(head, label, tail), sentence


def _unquoted(cell: str) -> str:
    return quoted[1].replace('""', '"') if (quoted := _QUOTED.fullmatch(cell)) else cell


def read_rows(text: str, file: str) -> Iterator[Record]:
    by_text: dict[str, tuple[str, dict[Triple, None]]] = {}
    for source, triple, sentence in rows(text, file):
        by_text.setdefault(sentence, (source, {}))[1][triple] = None
    for sentence, (source, listed) in by_text.items():
        triples = tuple(triple for triple in listed if triple.predicate.lower() not in NO_RELATION)
        names = dict.fromkeys(name for triple in listed for name in (triple.subject, triple.object))
        yield Record(sentence, triples, entities=tuple(map(Entity, names)), source=source)
