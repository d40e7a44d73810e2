"""Every query. Users' text travels only as parameters; labels and types come from the validated schema."""

from collections.abc import Iterable
from functools import cache

INDEXES = (
    "CREATE CONSTRAINT kgbuild_entity_id IF NOT EXISTS FOR (n:Entity) REQUIRE n.id IS UNIQUE",
    "CREATE CONSTRAINT kgbuild_graph_name IF NOT EXISTS FOR (g:KgbuildGraph) REQUIRE g.name IS UNIQUE",
    "CREATE INDEX kgbuild_entity_graph IF NOT EXISTS FOR (n:Entity) ON (n.graph)",
    "CREATE INDEX kgbuild_entity_name IF NOT EXISTS FOR (n:Entity) ON (n.name)",
    "CREATE FULLTEXT INDEX kgbuild_names IF NOT EXISTS FOR (n:Entity) ON EACH [n.name, n.aliases] "
    "OPTIONS {indexConfig: {`fulltext.analyzer`: 'cjk'}}",
    "CALL db.awaitIndexes(3600)",
)

OWNER = "MATCH (g:KgbuildGraph {name: $graph}) RETURN g.store AS store, g.format_version AS format_version"
CLAIM = """
MERGE (g:KgbuildGraph {name: $graph}) ON CREATE SET g.store = $store
WITH g WHERE g.store = $store OR $replace
SET g.store = $store, g.format_version = $format_version
RETURN count(g)
"""

_OUR_NODES = "MATCH (n:Entity {graph: $graph}) WHERE n.kgbuild_digest IS NOT NULL"
_OUR_EDGES = "MATCH (:Entity {graph: $graph})-[r]->() WHERE r.graph = $graph AND r.kgbuild_id IS NOT NULL"
HELD_NODES = f"{_OUR_NODES} RETURN n.id, n.kgbuild_digest, n.types"
HELD_EDGES = f"{_OUR_EDGES} RETURN r.kgbuild_id, r.kgbuild_digest, elementId(r)"
COUNT_EDGES = f"{_OUR_EDGES} RETURN count(DISTINCT r.kgbuild_id)"

# Element ids are reused after a deletion, so kgbuild's own id is checked too.
DELETE_EDGES = """
UNWIND $rows AS row
MATCH ()-[r]->() WHERE elementId(r) = row.detail AND r.kgbuild_id = row.id
DELETE r
RETURN count(*)
"""
# A node stays if the user linked to it, or gave it a property or a label.
DELETE_NODES = """
UNWIND $rows AS row
MATCH (n:Entity {id: row.id})
WHERE NOT EXISTS { (n)--() }
  AND all(key IN keys(n) WHERE key IN $own_properties)
  AND all(label IN labels(n) WHERE label = 'Entity' OR label IN n.types)
DELETE n
RETURN count(*)
"""


def _quoted(name: str) -> str:
    if "`" in name or "\\" in name:
        raise ValueError(f"{name!r} cannot be a label")
    return f"`{name}`"


def merge_nodes(types: Iterable[str], former_types: Iterable[str]) -> str:
    added = "".join(f", n:{_quoted(kind)}" for kind in types)
    removed = "".join(f" REMOVE n:{_quoted(kind)}" for kind in former_types if kind != "Entity")
    return f"UNWIND $rows AS row MERGE (n:Entity {{id: row.id}}) SET n += row{added}{removed} RETURN count(*)"


@cache
def merge_edges(predicate: str, properties: tuple[str, ...], is_new: bool) -> str:
    """For rows of subject id, object id, and the values of `properties`, which start with `kgbuild_id`."""
    entries = [f"{name}: row[{index}]" for index, name in enumerate(properties, 2)]
    # A new edge is quicker to make in one step. An old one is changed in place, to keep the user's properties.
    matched, update = (entries, "") if is_new else (entries[:1], f"SET r += {{{', '.join(entries)}}}")
    return f"""
    UNWIND $rows AS row
    MATCH (s:Entity {{id: row[0]}}) MATCH (o:Entity {{id: row[1]}})
    MERGE (s)-[r:{_quoted(predicate)} {{{", ".join(matched)}}}]->(o) {update}
    RETURN count(*)
    """
