"""The Neo4j part of a command: the check before the slow work, the load, and what the user is told of it."""

from collections.abc import Collection, Iterator
from datetime import UTC, datetime
from functools import partial

from kgbuild.core.errors import KgbuildError
from kgbuild.core.terminal import say
from kgbuild.exports.folder import Output
from kgbuild.exports.neo4j.connection import address, connect
from kgbuild.exports.neo4j.database import Database
from kgbuild.exports.neo4j.layout import DISPLACED_PREFIX
from kgbuild.exports.neo4j.outcome import Outcome, listed
from kgbuild.exports.neo4j.preflight import prepare
from kgbuild.exports.neo4j.sync import LoadOptions, sync
from kgbuild.exports.spreadsheet import write_table
from kgbuild.graph.projection import Graph
from kgbuild.store.neo4j_history import Place
from kgbuild.store.view import View

DELETED = "neo4j-deleted.csv"


def check(output: Output, view: View, labels: Collection[str], replace: bool) -> None:
    with connect() as session:
        prepare(Database(session, view.name), output.store, labels, replace, say)


def load(output: Output, graph: Graph, replace: bool, restore_deleted: bool) -> None:
    output.store.metadata.set("in_neo4j", True)
    try:
        with connect() as session:
            outcome = sync(Database(session, graph.view.name), graph, LoadOptions(replace, restore_deleted), say)
    except KgbuildError as error:
        command = f"kgbuild export {output.folder} --to neo4j{' --replace' * replace}"
        raise KgbuildError(f"{error} Nothing is lost: `{command}` finishes the load with no new inference.") from error
    changes = ", ".join(f"{count:,} {what}" for what, count in outcome.changes.items() if count)
    say(f"Neo4j at {address()}, graph '{graph.view.name}': {changes or 'nothing to change'}")
    for note in _notes(outcome):
        say(note)
    if outcome.left_out:
        _report_deleted(output, outcome.left_out)
    else:
        output.files.discard(DELETED)


def _notes(outcome: Outcome) -> Iterator[str]:
    if outcome.was_emptied:
        yield "The graph had been emptied in Neo4j, and is filled again."
    if outcome.ignores_deletions:
        yield (
            "Note: this load started afresh, so it restored any edge that a person deleted in an earlier or another "
            "database. Only `kgbuild review` keeps an edge out of every database."
        )
    if kept := outcome.annotations_kept:
        yield (
            f"Your own properties on what left the graph are kept in the store ({listed(kept.values())}). "
            "They return when it does."
        )
    if given := outcome.annotations_given:
        yield f"Your own properties were put on what came back, or took its place ({listed(given.values())})."
    if clashing := outcome.annotations_clashing:
        yield (
            f"Warning: some of your properties met another value there ({listed(clashing.values())}). "
            "That value stays, and the other is kept in the store's table neo4j_annotations."
        )
    for name in sorted(outcome.displaced):
        yield f"Note: where kgbuild wrote `{name}`, your own property of that name became `{DISPLACED_PREFIX}{name}`."


def _report_deleted(output: Output, edges: list[Place]) -> None:
    # A file of verdicts counts once, so the note tells this one from that of an earlier deletion of the same edges.
    note = f"found deleted in Neo4j at {datetime.now(UTC):%Y-%m-%d %H:%M:%S} UTC"
    rows = [(edge.subjects[0], edge.predicate, *(edge.objects or ())[:1], "reject", note) for edge in edges]
    header = ("subject", "predicate", "object", "verdict", "note")
    output.write_file(DELETED, partial(write_table, header=header, rows=rows))
    say(
        f"Warning: edges that a person deleted in Neo4j were not restored ({listed(edges)}). "
        "The store and the other exports still have them.\n"
        f"  To reject them for good: kgbuild review {output.folder / DELETED} --out {output.folder}\n"
        f"  To bring them back: kgbuild export {output.folder} --to neo4j --restore-deleted"
    )
