"""New ids for the items of a graph of format 1, whose node ids came from spellings and not from `name_key`.

They are changed in place, so that a person's relationships stay on their nodes.
"""

from typing import NamedTuple

from kgbuild.exports.neo4j.database import Database, batches
from kgbuild.graph.nodes import edge_id, node_id
from kgbuild.text.name_keys import name_keys
from kgbuild.text.spelling import identity

_NODES = "MATCH (n:KgbuildEntity {graph: $graph}) WHERE n.kgbuild_digest IS NOT NULL RETURN n.id, n.name ORDER BY n.id"
_EDGES = """
UNWIND $rows AS id MATCH (:KgbuildEntity {id: id})-[r {graph: $graph}]-() WHERE r.kgbuild_id IS NOT NULL
RETURN elementId(r), r.kgbuild_id, startNode(r).id, type(r), endNode(r).id
"""
_SET_EDGES = (
    "UNWIND $rows AS row MATCH ()-[r]->() WHERE elementId(r) = row[0] SET r.kgbuild_id = row[1] RETURN count(*)"
)
_SET_NODES = "UNWIND $rows AS row MATCH (n:KgbuildEntity {id: row[0]}) SET n.id = row[1] RETURN count(*)"


class Merged(NamedTuple):
    """An edge of a node that is now one with another. The next load deletes it, and moves what is on it."""

    id: str
    successor: str


def renumber(database: Database) -> list[Merged]:
    """Edges go first, so that it can be done again if it is cut off."""
    graph, names = database.graph_name, {record[0]: str(record[1]) for record in database.read(_NODES)}
    new_ids = {
        old: new
        for (old, name), key in zip(names.items(), name_keys(list(names.values())), strict=True)
        if old == node_id(graph, identity(name)) and (new := node_id(graph, key)) != old
    }
    # Of the nodes that are now one, one takes the id.
    heirs = {new: old for old, new in new_ids.items() if new not in names}
    left_over = new_ids.keys() - heirs.values()
    changes, merged = {}, {}
    for query, rows in batches((_EDGES, old) for old in new_ids):
        for element, old, subject, predicate, obj in database.read(query, rows=rows):
            new = edge_id(new_ids.get(subject, subject), predicate, new_ids.get(obj, obj))
            if subject in left_over or obj in left_over:
                merged[element] = Merged(old, new)
            else:
                changes[element] = new
    for query, pairs in ((_SET_EDGES, changes.items()), (_SET_NODES, [(old, new) for new, old in heirs.items()])):
        for _, batch in batches((query, list(pair)) for pair in pairs):
            database.count(query, rows=batch)
    return list(merged.values())
