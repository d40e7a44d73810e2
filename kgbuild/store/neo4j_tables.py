"""The tables of neo4j_history.py and neo4j_annotations.py, which came with store format 2."""

NEO4J_TABLES = """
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
