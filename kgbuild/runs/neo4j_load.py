"""The Neo4j part of a command: the check before the slow work, the load, and what the user is told of it."""

from kgbuild.core.errors import KgbuildError
from kgbuild.core.terminal import say
from kgbuild.exports.folder import Output
from kgbuild.exports.neo4j.connection import address, connect
from kgbuild.exports.neo4j.sync import check_owner, sync
from kgbuild.graph.projection import Graph
from kgbuild.store.view import View


def check(output: Output, view: View, replace: bool) -> None:
    with connect() as session:
        check_owner(session, view.name, output.store.id, replace)


def load(output: Output, graph: Graph, replace: bool) -> None:
    output.store.metadata.set("in_neo4j", True)
    try:
        with connect() as session:
            done = sync(session, graph, replace, say)
    except KgbuildError as error:
        command = f"kgbuild export {output.folder} --to neo4j{' --replace' * replace}"
        raise KgbuildError(f"{error} Nothing is lost: `{command}` finishes the load with no new inference.") from error
    changes = ", ".join(f"{count:,} {what}" for what, count in done.items() if count) or "nothing to change"
    say(f"Neo4j at {address()}, graph '{graph.view.name}': {changes}")
