"""The tables that bind verdicts to what their reviewers saw. A new store and a migrated one both get them here."""

_PLACE = "root TEXT NOT NULL, file TEXT NOT NULL, doc TEXT NOT NULL, digest TEXT NOT NULL"
_UPDATE_GRAPH = "BEGIN INSERT INTO touched VALUES ('', ''); END"
# A marked quote can stand in a document that has no statement, whose change would not update the graph otherwise.
_IF_QUOTED = "ON documents WHEN EXISTS (SELECT 1 FROM marked_quotes)"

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
