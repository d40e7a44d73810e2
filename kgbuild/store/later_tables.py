"""Tables that came after store format 1. A new store and a migrated one both get them here."""

# The last four are those of neo4j_history.py and neo4j_annotations.py.
TABLES_SINCE_FORMAT_2 = """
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
CREATE TABLE neo4j_histories (
    key INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, last_load INTEGER NOT NULL, aliases TEXT NOT NULL
);
CREATE TABLE neo4j_edges (
    history INTEGER NOT NULL REFERENCES neo4j_histories, id TEXT NOT NULL, subject TEXT NOT NULL,
    predicate TEXT NOT NULL, object TEXT NOT NULL, was_accepted INTEGER NOT NULL, since INTEGER NOT NULL,
    PRIMARY KEY (history, id)
) WITHOUT ROWID;
CREATE TABLE neo4j_deletions (
    history INTEGER NOT NULL REFERENCES neo4j_histories, id TEXT NOT NULL, place TEXT NOT NULL,
    was_accepted INTEGER NOT NULL, PRIMARY KEY (history, id)
);
CREATE TABLE neo4j_annotations (
    key INTEGER PRIMARY KEY, history INTEGER NOT NULL REFERENCES neo4j_histories, item TEXT NOT NULL,
    place TEXT NOT NULL, properties TEXT NOT NULL, labels TEXT NOT NULL, supersedes TEXT NOT NULL,
    loans TEXT NOT NULL, is_settled INTEGER NOT NULL
);
"""

_PLACE = "root TEXT NOT NULL, file TEXT NOT NULL, doc TEXT NOT NULL, digest TEXT NOT NULL"
_UPDATE_GRAPH = "BEGIN INSERT INTO touched VALUES ('', ''); END"
# A marked quote can stand in a document that has no statement, whose change would not update the graph otherwise.
_IF_QUOTED = "ON documents WHEN EXISTS (SELECT 1 FROM marked_quotes)"

# These bind verdicts to what their reviewers saw.
VERDICT_TABLES = f"""
CREATE TABLE verdict_files (id INTEGER PRIMARY KEY, digest TEXT NOT NULL, path TEXT NOT NULL, rows TEXT NOT NULL);
CREATE TABLE sightings (
    verdict INTEGER NOT NULL REFERENCES verdicts, subject TEXT NOT NULL, predicate TEXT NOT NULL, object TEXT NOT NULL,
    is_opposition INTEGER NOT NULL, wording TEXT NOT NULL, {_PLACE}
);
CREATE INDEX sightings_by_verdict ON sightings (verdict);
CREATE TABLE marked_quotes (
    verdict INTEGER NOT NULL REFERENCES verdicts, assertion TEXT NOT NULL, source TEXT NOT NULL, {_PLACE}
);
CREATE INDEX marked_quotes_by_verdict ON marked_quotes (verdict);
CREATE TRIGGER sighting_added AFTER INSERT ON sightings {_UPDATE_GRAPH};
CREATE TRIGGER quoted_document_added AFTER INSERT {_IF_QUOTED} {_UPDATE_GRAPH};
CREATE TRIGGER quoted_document_changed AFTER UPDATE {_IF_QUOTED} {_UPDATE_GRAPH};
CREATE TRIGGER quoted_document_removed AFTER DELETE {_IF_QUOTED} {_UPDATE_GRAPH};
ALTER TABLE verdicts ADD assertion TEXT NOT NULL DEFAULT 'affirmed';
ALTER TABLE verdicts ADD qualifiers TEXT NOT NULL DEFAULT '[]';
ALTER TABLE verdicts ADD counterpart TEXT NOT NULL DEFAULT '[]';
ALTER TABLE verdicts ADD decided TEXT NOT NULL DEFAULT '';
ALTER TABLE verdicts ADD file INTEGER NOT NULL DEFAULT 0;
"""
