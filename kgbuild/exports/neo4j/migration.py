"""From graph format 1, whose constraint and indexes were on the label Entity and whose loads had no history.

Format 2 needs no step here. Its edges lack the qualifiers, so their digests differ, and a load rewrites them in place.
"""

from collections.abc import Callable
from contextlib import closing
from dataclasses import replace

import neo4j

from kgbuild.exports.neo4j import cypher
from kgbuild.exports.neo4j.database import Database
from kgbuild.exports.neo4j.held import Held
from kgbuild.exports.neo4j.indexes import Index, existing_indexes
from kgbuild.exports.neo4j.layout import FORMAT_VERSION
from kgbuild.exports.neo4j.outcome import listed
from kgbuild.exports.neo4j.ownership import Owner, claim
from kgbuild.exports.neo4j.places import aliases_by_name, as_loaded
from kgbuild.exports.neo4j.renumbering import renumber
from kgbuild.graph.projection import Graph
from kgbuild.store.neo4j_history import History, Place
from kgbuild.store.store import Store

_OLD_INDEXES = {
    "kgbuild_entity_id": Index("UNIQUE", "Entity", ("id",)),
    "kgbuild_entity_graph": Index("RANGE", "Entity", ("graph",)),
    "kgbuild_entity_name": Index("RANGE", "Entity", ("name",)),
    "kgbuild_names": Index("FULLTEXT", "Entity", ("name", "aliases")),
}
# All of kgbuild's graphs in the database, because they share the indexes that are about to go.
_ADD_LABEL = """
MATCH (n:Entity) WHERE n.kgbuild_digest IS NOT NULL AND NOT n:KgbuildEntity
CALL { WITH n SET n:KgbuildEntity } IN TRANSACTIONS OF 20000 ROWS
"""


def migrate_labels(session: neo4j.Session, owner: Owner | None) -> None:
    """The old indexes go last, so a migration that is cut off is taken up again."""
    old = [name for name, index in existing_indexes(session).items() if _OLD_INDEXES.get(name) == index.definition]
    if old or owner is None or owner.format_version == 1:
        session.run(_ADD_LABEL).consume()
    for name in old:
        session.run(
            f"DROP {'CONSTRAINT' if _OLD_INDEXES[name].kind == 'UNIQUE' else 'INDEX'} {name} IF EXISTS"
        ).consume()


def upgraded(database: Database) -> str:
    return (
        f"Neo4j: the graph '{database.graph_name}' moves to format {FORMAT_VERSION}, so each edge is written again. "
        "Your own properties and labels are kept."
    )


def begin_history(database: Database, store: Store, say: Callable[[str], None]) -> None:
    """For this store's graph, if it was loaded with no history. Call it before the command changes the store."""
    if not store.metadata.get("view"):
        return
    merged = renumber(database)
    successors = {edge.successor for edge in merged}
    with closing(Held(database.read(cypher.HELD_NODES, optional=[]))) as nodes:
        if nodes.is_empty:
            return
        graph = Graph(store, replace(store.view(), name=database.graph_name))
        has_every_node = all(node.id in nodes for node in graph.nodes())
    with closing(Held(database.read(cypher.HELD_EDGES, optional=[]))) as edges:
        absent = (edge for edge in graph.edges() if edge.id not in edges and edge.id not in successors)
        missing = [as_loaded(edge) for edge in absent if edge.support]
        # Any other difference, or so large a one, shows a load that was skipped or cut off.
        n_shared = sum(edge.id in edges for edge in graph.edges())
        was_in_step = has_every_node and len(missing) <= n_shared == len(edges) - len(merged)
        history = History.create(store.connection)
        history.add_edges(as_loaded(edge) for edge in graph.edges() if edge.id in edges)
    if was_in_step:
        history.add_edges(missing)
    history.update(1, aliases_by_name(graph.view))
    claim(database, store, history, replace=False)
    say(upgraded(database))
    if missing and not was_in_step:
        places = [Place([edge.subject], edge.predicate, [edge.object]) for edge in missing]
        say(
            f"Warning: Neo4j lacks some of the store's edges ({listed(places)}). Nothing tells whether a person "
            "deleted them or they were never loaded, so they are written. To keep one out: kgbuild review."
        )
