"""From the store to the chosen sinks."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from kgbuild.core.errors import KgbuildError
from kgbuild.core.terminal import say
from kgbuild.exports.folder import Output, missing_roots
from kgbuild.exports.neo4j.importer import import_command
from kgbuild.exports.targets import Target
from kgbuild.graph.projection import Graph
from kgbuild.runs.report import graph_report, missing_root_advice
from kgbuild.store.view import View


@dataclass(frozen=True)
class Destinations:
    targets: Collection[Target]
    replace: bool = False

    def check(self, output: Output, view: View) -> None:
        """Before any slow work: that Neo4j answers, and that the graph's name is free there."""
        if not 0 < len(view.name) <= 100 or not view.name.replace("\u3000", " ").isprintable():
            raise KgbuildError(
                f"The graph's name {view.name!r} must be 1 to 100 printable characters. Give one with --graph."
            )
        if Target.NEO4J in self.targets:
            # The driver is slow to import, and brings pandas if that is installed.
            from kgbuild.runs import neo4j_load

            neo4j_load.check(output, view, self.replace)

    def publish(self, output: Output, view: View) -> dict[str, Any]:
        store = output.store
        store.set_view(view)
        graph = Graph(store, view)
        gone = missing_roots(store, output.folder)
        summary = {
            **store.metadata.get("last_run", {}),
            "graph": view.name,
            "min_score": view.min_score,
            **graph.counts,
            "dropped_pairs": store.dropped_pairs(),
        }
        files = output.write(graph, summary)
        say(graph_report(summary, graph))
        say(f"Output in {output.folder}: {', '.join(files)}")
        for root in gone:
            say(missing_root_advice(root, output.folder))
        if Target.NEO4J_IMPORT in self.targets:
            say("With Neo4j stopped, this fills a new, empty database:")
            print(import_command(output.folder))
        if Target.NEO4J in self.targets:
            from kgbuild.runs import neo4j_load

            neo4j_load.load(output, graph, self.replace)
        elif store.metadata.get("in_neo4j"):
            say(f"Neo4j was not updated. To do that: kgbuild export {output.folder} --to neo4j")
        return summary
