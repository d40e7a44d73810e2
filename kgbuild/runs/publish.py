"""From the store to the chosen targets."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from kgbuild.core.errors import KgbuildError
from kgbuild.core.terminal import say
from kgbuild.exports.folder import Output
from kgbuild.exports.neo4j.importer import import_command
from kgbuild.exports.targets import Target
from kgbuild.exports.written import SUMMARY
from kgbuild.graph.projection import Graph
from kgbuild.graph.review.following import follow_documents
from kgbuild.runs.overview import overview_of
from kgbuild.runs.report import graph_report, missing_root_advice, reopened_report
from kgbuild.store.roots import missing_roots
from kgbuild.store.view import View


@dataclass(frozen=True)
class Destinations:
    targets: Collection[Target]
    replace: bool = False
    restore_deleted: bool = False

    def check(self, output: Output, view: View, labels: Collection[str] = ()) -> None:
        """Before the store is changed: whatever can stop a load. `labels` are those that inference may add."""
        if not 0 < len(view.name) <= 100 or not view.name.replace("\u3000", " ").isprintable():
            raise KgbuildError(
                f"The graph's name {view.name!r} must be 1 to 100 printable characters. Give one with --graph."
            )
        if Target.NEO4J in self.targets:
            # The driver is slow to import, and brings pandas if that is installed.
            from kgbuild.runs import neo4j_load

            neo4j_load.check(output, view, labels, self.replace)

    def publish(self, output: Output, view: View, afresh: bool = False) -> dict[str, Any]:
        """A file that already shows this graph is left as it is, unless a chosen target's are wanted `afresh`."""
        store = output.store
        graph = Graph(store, view)
        overview = overview_of(store, graph)
        if view == store.view() and store.metadata.get("overview") != overview._asdict():
            follow_documents(graph.rulings)
            store.metadata.set("overview", overview._asdict())
        summary = {
            **store.metadata.get("last_run", {}),
            "graph": view.name,
            "min_score": view.min_score,
            **overview.counts,
            "dropped_pairs": store.dropped_pairs(),
        }
        showing_it = store.metadata.get("files_by_graph", {}).get(overview.digest, [])
        renewed = {SUMMARY, *(name for target in self.targets if afresh for name in target.files)}
        current = [name for name in showing_it if name not in renewed and output.files.is_intact(name)]
        store.metadata.set("files_by_graph", {overview.digest: current})
        written = output.write(graph, summary, current)
        store.metadata.set("files_by_graph", {overview.digest: [*current, *written]})
        say(graph_report(summary, overview.examples))
        accepted = graph.reviewed() if overview.counts["accepted"] else ()
        if reopened := [edge for edge in accepted if edge.assertion == "disputed"]:
            say(reopened_report(reopened))
        say(f"Output in {output.folder}: {', '.join(written)}" + f" (unchanged: {', '.join(current)})" * bool(current))
        for root in missing_roots(store.roots(), output.folder):
            say(missing_root_advice(root, output.folder))
        if Target.NEO4J_IMPORT in self.targets:
            say("With Neo4j stopped, this fills a new, empty database:")
            print(import_command(output.folder))
        if Target.NEO4J in self.targets:
            from kgbuild.runs import neo4j_load

            neo4j_load.load(output, graph, self.replace, self.restore_deleted)
        elif store.metadata.get("in_neo4j"):
            say(f"Neo4j was not updated. To do that: kgbuild export {output.folder} --to neo4j")
        return summary
