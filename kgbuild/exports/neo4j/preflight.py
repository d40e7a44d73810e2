"""Whatever can stop a load, tried before the slow work of a command."""

from collections.abc import Callable, Collection

import neo4j

from kgbuild.core.errors import KgbuildError
from kgbuild.exports.neo4j import cypher, layout
from kgbuild.exports.neo4j.connection import explained
from kgbuild.exports.neo4j.database import Database
from kgbuild.exports.neo4j.indexes import ensure_indexes
from kgbuild.exports.neo4j.migration import begin_history, migrate_labels, upgraded
from kgbuild.exports.neo4j.ownership import check_owner
from kgbuild.store.store import Store

_TRIAL_WRITE = "CREATE (n:KgbuildEntity:Entity {graph: ''}) SET n.name = '' DELETE n"
_CONSTRAINTS = "SHOW CONSTRAINTS YIELD name, type, entityType, labelsOrTypes, properties"
_STORED_LABELS = "SELECT DISTINCT subject_type, predicate, object_type FROM statements"
_IDS = {"id", "kgbuild_id", "kgbuild_digest"}


def prepare(
    database: Database, store: Store, labels: Collection[str], replace: bool, say: Callable[[str], None]
) -> None:
    """`labels` are the types and predicates that new inference may add to those in the store."""
    with explained():
        owner = check_owner(database, store, replace)
        _check_constraints(database, store, labels)
        with database.session.begin_transaction() as transaction:
            transaction.run(_TRIAL_WRITE).consume()
            transaction.rollback()
        migrate_labels(database.session, owner)
        ensure_indexes(database.session)
        if owner is None or (owner.history is None and owner.store == store.id):
            begin_history(database, store, say)
        elif owner.format_version < layout.FORMAT_VERSION:
            say(upgraded(database))


def _check_constraints(database: Database, store: Store, labels: Collection[str]) -> None:
    others = [one for one in database.read(_CONSTRAINTS) if one["labelsOrTypes"] != ["KgbuildGraph"]]
    if suspects := [one for one in others if _can_refuse(one, database)]:
        stored = (label for row in store.connection.execute(_STORED_LABELS) for label in row)
        ours = {"Entity", "KgbuildEntity", *labels, *stored}
        for constraint in suspects:
            if (label := constraint["labelsOrTypes"][0]) in ours:
                raise KgbuildError(
                    f"The constraint {constraint['name']} in Neo4j, on {label}({', '.join(constraint['properties'])}), "
                    "can refuse what kgbuild writes. Load into another database (NEO4J_URI or NEO4J_DATABASE), "
                    "or put that constraint on a label that only its own nodes have."
                )


def _can_refuse(constraint: neo4j.Record, database: Database) -> bool:
    """If kgbuild uses its label. Only the Enterprise Edition has other constraints than uniqueness."""
    is_node, kind, properties = constraint["entityType"] == "NODE", constraint["type"], set(constraint["properties"])
    always = set(layout.ALWAYS_ON_NODES if is_node else layout.ALWAYS_ON_EDGES)
    if kind.endswith(("EXISTENCE", "KEY")) and not properties <= always:
        return True
    if not kind.endswith(("UNIQUENESS", "KEY")) or not properties <= always or properties & _IDS:
        return False
    if not is_node or not properties & {"name", "aliases"}:
        return True
    # No two nodes of one graph have the same name, so only other nodes can be in the way.
    if "graph" in properties or not cypher.can_quote(label := constraint["labelsOrTypes"][0]):
        return False
    foreign = "n.kgbuild_digest IS NULL OR n.graph <> $graph"
    query = f"MATCH (n:{cypher.quoted(label)}) WHERE all(name IN $names WHERE n[name] IS NOT NULL) AND ({foreign})"
    return database.read(f"{query} RETURN 1 LIMIT 1", names=list(properties)).single() is not None
