"""Whose graph it is. A `KgbuildGraph` node names the store that writes the graph, and the history that it goes by."""

import uuid
from typing import NamedTuple

from kgbuild.core.errors import KgbuildError
from kgbuild.exports.neo4j import cypher
from kgbuild.exports.neo4j.database import Database
from kgbuild.exports.neo4j.layout import FORMAT_VERSION
from kgbuild.store.neo4j_history import IMPORT_PREFIX, History
from kgbuild.store.store import Store

_REMEDY = "Choose another name with --graph, or overwrite that graph with --replace."


class Owner(NamedTuple):
    store: str
    format_version: int
    history: str | None
    """Format 1 has none."""
    last_load: int | None
    revision: str | None
    """The graph's, if the last load finished. Formats 1 and 2 have none."""


def check_owner(database: Database, store: Store, replace: bool) -> Owner | None:
    record = database.read(cypher.OWNER).single()
    owner, name = Owner(**record.data()) if record else None, database.graph_name
    if owner and owner.format_version > FORMAT_VERSION:
        raise KgbuildError(f"A newer kgbuild wrote the graph '{name}' in this database. Upgrade kgbuild.")
    if owner is None or replace:
        return owner
    if owner.store != store.id:
        raise _taken(name, store, owner.store)
    history = History.find(store.connection, owner.history)
    if owner.history and (history is None or history.last_load < (owner.last_load or 0)):
        raise KgbuildError(
            f"The graph '{name}' in Neo4j is newer than this output folder, which is a copy or a backup of the one "
            f"that wrote it. {_REMEDY}"
        )
    return owner


def history_for(owner: Owner | None, store: Store) -> History:
    history = History.find(store.connection, owner.history) if owner else None
    if owner is None or history is None:
        return History.create(store.connection)
    load = owner.last_load or 0
    if load > history.last_load:
        # Another copy of this store has loaded since, so a missing edge need not be a person's doing.
        return history.fork(0)
    if owner.store != store.id or load < history.last_load or history.id.startswith(IMPORT_PREFIX):
        return history.fork(load)
    return history


def claim(database: Database, store: Store, history: History, replace: bool) -> str:
    """Returns the id of this attempt to load, which its batches must bring."""
    attempt = uuid.uuid4().hex
    marks = {"store": store.id, "format_version": FORMAT_VERSION, "history": history.id, "last_load": history.last_load}
    if not database.count(cypher.CLAIM, replace=replace, attempt=attempt, **marks):
        raise _taken(database.graph_name, store, None)
    return attempt


def _taken(name: str, store: Store, owner_id: str | None) -> KgbuildError:
    original = store.metadata.get("copied_from")
    copied = f": this one is a copy of {original['path']}" if original and original["id"] == owner_id else ""
    return KgbuildError(
        f"Neo4j already has a graph named '{name}', written from another output folder{copied}. {_REMEDY}"
    )
