"""The store's tables in the current format, and the records that their rows hold."""

from typing import NamedTuple

from kgbuild.store.neo4j_tables import NEO4J_TABLES

STORE = "kgbuild.sqlite"
FORMAT_VERSION = 2
APPLICATION_ID = int.from_bytes(b"kgbd")

# A change here needs the same change in migrations.py. A test compares the two.
TABLES = f"""
{NEO4J_TABLES}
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
CREATE INDEX statements_by_reading ON statements (reading);
CREATE INDEX statements_by_names ON statements (full_subject, full_object);
CREATE INDEX statements_by_object ON statements (full_object);
CREATE INDEX statements_with_short_names ON statements (score) WHERE subject != full_subject OR object != full_object;
CREATE TABLE verdicts (
    id INTEGER PRIMARY KEY, subject TEXT NOT NULL, predicate TEXT NOT NULL, object TEXT NOT NULL,
    verdict TEXT NOT NULL, note TEXT NOT NULL, reviewer TEXT NOT NULL, time TEXT NOT NULL,
    subject_type TEXT NOT NULL, object_type TEXT NOT NULL, subject_aliases TEXT NOT NULL, object_aliases TEXT NOT NULL
);
CREATE TABLE files (
    root TEXT NOT NULL, file TEXT NOT NULL, digest TEXT NOT NULL, extractor TEXT, fields TEXT NOT NULL,
    warnings TEXT NOT NULL, PRIMARY KEY (root, file)
);
"""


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
