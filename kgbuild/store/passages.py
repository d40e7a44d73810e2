"""The documents' text in short stretches, with a full-text index. The model misses facts, and these still hold them."""

import json
import sqlite3
from collections.abc import Iterable
from typing import NamedTuple

from kgbuild.core.json_text import to_json
from kgbuild.text.search_terms import search_terms
from kgbuild.text.sentences import windows

PASSAGE_CHARS = 300
OBJECT_START = "json_extract(source, '$.object_span[0]')"
"""Where a statement stands. A query must spell it so to use the index."""

PASSAGE_TABLES = f"""
CREATE TABLE passages (
    id INTEGER PRIMARY KEY, reading INTEGER NOT NULL REFERENCES readings ON DELETE CASCADE,
    start INTEGER NOT NULL, end INTEGER NOT NULL, page INTEGER, section TEXT NOT NULL, text TEXT NOT NULL
);
CREATE INDEX passages_by_reading ON passages (reading);
CREATE VIRTUAL TABLE passage_terms USING fts5 (section, text, tokenize = ascii);
CREATE TRIGGER passage_removed AFTER DELETE ON passages BEGIN DELETE FROM passage_terms WHERE rowid = old.id; END;
CREATE INDEX statements_by_place ON statements (reading, {OBJECT_START});
"""
_FIRST_SOURCE = f"""
    SELECT source FROM statements WHERE reading = ? AND {OBJECT_START} >= ? AND {OBJECT_START} < ?
    ORDER BY {OBJECT_START} LIMIT 1
"""


class Passage(NamedTuple):
    start: int
    """In the reading's text, like `end`."""
    end: int
    page: int | None
    section: list[str]
    text: str
    """As it was read: without markup, and with wrapped lines joined."""


def add_passages(db: sqlite3.Connection, reading: int, passages: Iterable[Passage]) -> None:
    for start, end, page, section, text in passages:
        added = db.execute(
            "INSERT INTO passages VALUES (NULL, ?, ?, ?, ?, ?, ?)", (reading, start, end, page, to_json(section), text)
        )
        terms = (" ".join(search_terms(part)) for part in ("\n".join(section), text))
        db.execute("INSERT INTO passage_terms (rowid, section, text) VALUES (?, ?, ?)", (added.lastrowid, *terms))


def recover_passages(db: sqlite3.Connection) -> None:
    """Formats 1 and 2 kept a document's text, but its headings and pages only in the statements.

    A passage may run across inner headings, so it gets only the outermost one of its first statement.
    """
    for reading, text in db.execute("SELECT id, text FROM readings"):
        passages = []
        for start, end, *_ in windows(text, 0, len(text), PASSAGE_CHARS):
            row = db.execute(_FIRST_SOURCE, (reading, start, end)).fetchone()
            source = json.loads(row[0]) if row else {"page": None, "section": []}
            passages.append(Passage(start, end, source["page"], source["section"][:1], text[start:end]))
        add_passages(db, reading, passages)
