"""kgbuild's constraints and indexes. They are on its own labels, so they bind nobody else's nodes."""

from typing import NamedTuple

import neo4j

from kgbuild.core.errors import KgbuildError

_WAIT_SECONDS = 3600
_SHOW = "SHOW INDEXES YIELD name, type, entityType, labelsOrTypes, properties, state, owningConstraint"


class Index(NamedTuple):
    kind: str
    """UNIQUE for the index of a constraint."""
    label: str
    properties: tuple[str, ...]

    def creation(self, name: str) -> str:
        nodes = f"{name} IF NOT EXISTS FOR (n:{self.label})"
        properties = ", ".join(f"n.{one}" for one in self.properties)
        if self.kind == "UNIQUE":
            return f"CREATE CONSTRAINT {nodes} REQUIRE {properties} IS UNIQUE"
        if self.kind == "FULLTEXT":
            options = "{indexConfig: {`fulltext.analyzer`: 'cjk'}}"
            return f"CREATE FULLTEXT INDEX {nodes} ON EACH [{properties}] OPTIONS {options}"
        return f"CREATE INDEX {nodes} ON ({properties})"


INDEXES = {
    "kgbuild_node_id": Index("UNIQUE", "KgbuildEntity", ("id",)),
    "kgbuild_graph_name": Index("UNIQUE", "KgbuildGraph", ("name",)),
    "kgbuild_node_graph": Index("RANGE", "KgbuildEntity", ("graph",)),
    "kgbuild_node_name": Index("RANGE", "KgbuildEntity", ("name",)),
    "kgbuild_names": Index("FULLTEXT", "KgbuildEntity", ("name", "aliases")),
}


class Existing(NamedTuple):
    definition: Index
    state: str


def existing_indexes(session: neo4j.Session) -> dict[str, Existing]:
    """By name. That of a constraint has the constraint's name."""
    return {
        record["name"]: Existing(
            Index(
                "UNIQUE" if record["owningConstraint"] else record["type"],
                "|".join(record["labelsOrTypes"] or ()) if record["entityType"] == "NODE" else "",
                tuple(record["properties"] or ()),
            ),
            record["state"],
        )
        for record in session.run(_SHOW)
    }


def ensure_indexes(session: neo4j.Session) -> None:
    """Sends nothing if they are in place, so later loads need no right to change the schema."""
    existing = existing_indexes(session)
    names = {index.definition: name for name, index in existing.items()}
    for name, index in INDEXES.items():
        if index not in names and name in existing:
            raise KgbuildError(f"Neo4j has another index named {name}, and kgbuild needs that name. Rename it.")
    for name, index in INDEXES.items():
        if index not in names:
            session.run(index.creation(name)).consume()
    for name, index in INDEXES.items():
        if index not in names or existing[names[index]].state != "ONLINE":
            wait = "CALL db.awaitIndex($name, $seconds)"
            session.run(wait, name=names.get(index, name), seconds=_WAIT_SECONDS).consume()
