"""The store's tables in the current format, and the records that their rows hold."""

from typing import NamedTuple

from kgbuild.store.later_tables import TABLES_SINCE_FORMAT_2, VERDICT_TABLES
from kgbuild.store.passages import PASSAGE_TABLES

STORE = "kgbuild.sqlite"
FORMAT_VERSION = 3
APPLICATION_ID = int.from_bytes(b"kgbd")

_TOUCH = "INSERT INTO touched SELECT DISTINCT full_subject, full_object FROM statements WHERE reading"

# What graph/index.py needs to keep the graph's own tables up to date. `touched` lists the names of the statements
# that came, went or moved since it last did so. A row of empty names says only that an update is due.
INDEX_TABLES = f"""
CREATE TABLE index_state (id TEXT NOT NULL, revision INTEGER NOT NULL, basis TEXT NOT NULL, aliases TEXT NOT NULL);
CREATE TABLE touched (subject TEXT NOT NULL, object TEXT NOT NULL);
CREATE TRIGGER document_added AFTER INSERT ON documents BEGIN {_TOUCH} = new.reading; END;
CREATE TRIGGER document_changed AFTER UPDATE ON documents BEGIN {_TOUCH} IN (old.reading, new.reading); END;
CREATE TRIGGER document_removed AFTER DELETE ON documents BEGIN {_TOUCH} = old.reading; END;
CREATE TRIGGER reading_removed BEFORE DELETE ON readings BEGIN {_TOUCH} = old.id; END;
CREATE TRIGGER verdict_added AFTER INSERT ON verdicts BEGIN INSERT INTO touched VALUES ('', ''); END;
"""

# A change here needs the same change in migrations.py. A test compares the two.
TABLES = f"""
CREATE TABLE metadata (key TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE extractors (digest TEXT PRIMARY KEY, description TEXT NOT NULL);
CREATE TABLE readings (
    id INTEGER PRIMARY KEY, digest TEXT NOT NULL, extractor TEXT NOT NULL REFERENCES extractors,
    dropped_pairs INTEGER NOT NULL, text TEXT NOT NULL, UNIQUE (digest, extractor)
);
CREATE TABLE documents (
    root TEXT NOT NULL, file TEXT NOT NULL, doc TEXT NOT NULL, reading INTEGER NOT NULL REFERENCES readings,
    PRIMARY KEY (root, file, doc)
);
CREATE INDEX documents_by_reading ON documents (reading);
CREATE TABLE statements (
    reading INTEGER NOT NULL REFERENCES readings ON DELETE CASCADE,
    subject TEXT NOT NULL, subject_type TEXT NOT NULL, predicate TEXT NOT NULL,
    object TEXT NOT NULL, object_type TEXT NOT NULL, score REAL NOT NULL, assertion TEXT NOT NULL,
    source TEXT NOT NULL, full_subject TEXT NOT NULL, full_object TEXT NOT NULL
);
{TABLES_SINCE_FORMAT_2}
{PASSAGE_TABLES}
{INDEX_TABLES}
{VERDICT_TABLES}
"""

SPELLINGS = "SELECT full_subject FROM statements UNION SELECT full_object FROM statements"


class FileKey(NamedTuple):
    root: str
    """Relative to the output folder."""
    file: str
    """Below the root, with forward slashes."""


class DocumentKey(NamedTuple):
    root: str
    file: str
    doc: str
    """`file`, with `#id` added for one record of it."""


class Reading(NamedTuple):
    """One text, as one extractor read it."""

    digest: str
    """Of the text and its structure."""
    extractor: str
    """The digest of the model and settings."""
    dropped_pairs: int
    text: str


def insert_into(table: str, columns: tuple[str, ...], verb: str = "INSERT") -> str:
    """The statement that takes a record with these fields."""
    return f"{verb} INTO {table} ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})"
