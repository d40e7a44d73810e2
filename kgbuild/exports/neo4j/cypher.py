"""The queries of a load. Users' text travels only as parameters, and labels and types only through `quoted`."""

from collections.abc import Iterable
from functools import cache

from kgbuild.exports.neo4j.layout import DISPLACED_PREFIX

OWNER = """
MATCH (g:KgbuildGraph {name: $graph})
RETURN g.store AS store, g.format_version AS format_version, g.history AS history, g.last_load AS last_load,
       g.revision AS revision
"""
CLAIM = """
MERGE (g:KgbuildGraph {name: $graph}) ON CREATE SET g.store = $store
WITH g WHERE g.store = $store OR $replace
SET g.store = $store, g.format_version = $format_version, g.history = $history, g.last_load = $last_load,
    g.revision = $attempt
RETURN count(g)
"""
# The SET takes the lock that CLAIM needs. So a batch whose connection broke is either there when the next attempt
# reads the database, or never will be. That lets new items be created, which is quicker than merging them.
_WHILE_CLAIMED = "MATCH (g:KgbuildGraph {name: $graph}) SET g.revision = g.revision WITH g WHERE g.revision = $attempt"
FINISH = f"{_WHILE_CLAIMED} SET g.last_load = $last_load, g.revision = $revision RETURN count(g)"

_OUR_NODES = "MATCH (x:KgbuildEntity {graph: $graph}) WHERE x.kgbuild_digest IS NOT NULL"
_OUR_EDGES = "MATCH (:KgbuildEntity {graph: $graph})-[x]->() WHERE x.graph = $graph AND x.kgbuild_id IS NOT NULL"
# Properties that a person set, under a name that kgbuild uses on other items.
_THEIRS = "[name IN $optional WHERE x[name] IS NOT NULL AND NOT name IN coalesce(x.kgbuild_fields, [])]"
_HELD_NODE = f"RETURN x.id, x.kgbuild_digest, x.types, {_THEIRS}"
_HELD_EDGE = f"RETURN x.kgbuild_id, x.kgbuild_digest, elementId(x), {_THEIRS}"
HELD_NODES, HELD_EDGES = f"{_OUR_NODES} {_HELD_NODE}", f"{_OUR_EDGES} {_HELD_EDGE}"
# For rows with an `id`, and an edge's `ends`.
_NODE = "UNWIND $rows AS row MATCH (x:KgbuildEntity {id: row.id})"
_EDGE = """
UNWIND $rows AS row MATCH (s:KgbuildEntity {id: row.ends[0]}) MATCH (o:KgbuildEntity {id: row.ends[1]})
MATCH (s)-[x {kgbuild_id: row.id}]->(o)
"""
SOME_HELD_NODES, SOME_HELD_EDGES = f"{_NODE} WHERE x.kgbuild_digest IS NOT NULL {_HELD_NODE}", f"{_EDGE} {_HELD_EDGE}"
COUNT_EDGES = f"{_OUR_EDGES} RETURN count(DISTINCT x.kgbuild_id)"

_ANNOTATIONS = "[name IN keys(x) WHERE NOT name IN $own + coalesce(x.kgbuild_fields, []) | [name, x[name]]]"
_OWN_LABELS = "(['KgbuildEntity', 'Entity'] + x.types)"
# Element ids are reused after a deletion, so kgbuild's own id is checked too.
DELETE_EDGES = f"""
UNWIND $rows AS row
MATCH (s)-[x]->(o) WHERE elementId(x) = row.element AND x.kgbuild_id = row.id
WITH x, row.id AS id, s.name AS subject, type(x) AS predicate, o.name AS object, {_ANNOTATIONS} AS properties
DELETE x
RETURN id, subject, predicate, object, properties
"""
ANNOTATED_NODES = f"""
UNWIND $rows AS id
MATCH (x:KgbuildEntity {{id: id}})
WITH x, {_ANNOTATIONS} AS properties, [label IN labels(x) WHERE NOT label IN {_OWN_LABELS}] AS labels
WHERE properties <> [] OR labels <> []
RETURN x.id AS id, x.name AS name, properties, labels
"""
# A node stays while a person's relationship, property or label is on it.
DELETE_NODES = f"""
UNWIND $rows AS id
MATCH (x:KgbuildEntity {{id: id}})
WHERE NOT EXISTS {{ (x)--() }} AND {_ANNOTATIONS} = [] AND all(label IN labels(x) WHERE label IN {_OWN_LABELS})
DELETE x
RETURN id
"""


def can_quote(name: str) -> bool:
    """Cypher decodes escapes inside backticks, so neither character is safe."""
    return "`" not in name and "\\" not in name


def quoted(name: str) -> str:
    if not can_quote(name):
        raise ValueError(f"{name!r} cannot be a label")
    return f"`{name}`"


def _relabel(added: Iterable[str], removed: Iterable[str]) -> str:
    return " ".join([*(f"SET x:{quoted(name)}" for name in added), *(f"REMOVE x:{quoted(name)}" for name in removed)])


def _displace(names: Iterable[str]) -> str:
    return " ".join(f"SET x.{DISPLACED_PREFIX}{name} = x.{name}" for name in names)


def create_nodes(types: Iterable[str]) -> str:
    labels = ":".join(map(quoted, ["KgbuildEntity", "Entity", *types]))
    return f"{_WHILE_CLAIMED} UNWIND $rows AS row CREATE (x:{labels}) SET x = row RETURN count(*)"


def merge_nodes(types: Iterable[str], former_types: Iterable[str], displaced: Iterable[str]) -> str:
    labels = _relabel(["Entity", *types], (kind for kind in former_types if kind not in ("Entity", "KgbuildEntity")))
    return f"""
    UNWIND $rows AS row
    MERGE (x:KgbuildEntity {{id: row.id}}) {_displace(displaced)} SET x += row {labels}
    RETURN count(*)
    """


@cache
def write_edges(predicate: str, properties: tuple[str, ...], is_new: bool, displaced: tuple[str, ...]) -> str:
    """For rows of subject id, object id, and the values of `properties`, which start with `kgbuild_id`."""
    entries = [f"{name}: row[{index}]" for index, name in enumerate(properties, 2)]
    ends = "UNWIND $rows AS row MATCH (s:KgbuildEntity {id: row[0]}) MATCH (o:KgbuildEntity {id: row[1]})"
    # An old edge is changed in place, to keep the user's properties.
    if is_new:
        return (
            f"{_WHILE_CLAIMED} {ends} CREATE (s)-[x:{quoted(predicate)} {{{', '.join(entries)}}}]->(o) RETURN count(*)"
        )
    return f"""
    {ends} MATCH (s)-[x:{quoted(predicate)} {{{entries[0]}}}]->(o)
    {_displace(displaced)} SET x += {{{", ".join(entries)}}}
    RETURN count(DISTINCT row[2])
    """


def read_items(is_edge: bool) -> str:
    labels = "[]" if is_edge else "labels(x)"
    return f"{_EDGE if is_edge else _NODE} RETURN row.id AS id, properties(x) AS properties, {labels} AS labels"


def annotate(is_edge: bool, added_labels: Iterable[str], removed_labels: Iterable[str]) -> str:
    labels = _relabel(added_labels, removed_labels)
    return f"{_EDGE if is_edge else _NODE} SET x += row.properties {labels} RETURN count(*)"
