"""What the commands tell the user about a run, a graph and a store."""

from itertools import islice
from pathlib import Path
from typing import Any

from kgbuild.exports.folder import missing_roots
from kgbuild.graph.projection import Graph
from kgbuild.store.store import open_store
from kgbuild.store.tables import FORMAT_VERSION
from kgbuild.text.spelling import tidy

_SHOWN = 5
_WARNINGS_SHOWN = 20


def run_report(run: dict[str, Any]) -> str:
    line = "Documents: " + ", ".join(f"{count:,} {what}" for what, count in run["documents"].items())
    if run["unsupported"]:
        kinds = ", ".join(
            f"{count} {suffix or 'with no suffix'}" for suffix, count in run["unsupported_suffixes"].items()
        )
        line += f"\nUnsupported files, not read: {run['unsupported']:,} ({kinds})"
    if warnings := run["warnings"]:
        line += f"\nText that cannot be trusted, or was left out. Warnings: {len(warnings):,}"
        line += "".join(f"\n  {warning['doc']}: {warning['cause']}" for warning in warnings[:_WARNINGS_SHOWN])
        if len(warnings) > _WARNINGS_SHOWN:
            line += "\n  The rest are in summary.json."
    return line


def graph_report(summary: dict[str, Any], graph: Graph) -> str:
    lines = [_size(summary, graph)]
    if summary["predicates"]:
        commonest = islice(summary["predicates"].items(), _SHOWN)
        lines.append("Commonest predicates: " + ", ".join(f"{name} {count:,}" for name, count in commonest))
    for edge in graph.best_supported(_SHOWN, only_affirmed=True):
        best = edge.evidence[0]
        quote = tidy(best["text"])
        quote = quote if len(quote) <= 40 else f"{quote[:39]}…"
        lines.append(f"  {edge.subject} -{edge.predicate}-> {edge.object}  {edge.score:.2f}  {best['doc']}: {quote}")
    if summary["dropped_pairs"]:
        lines.append(f"Candidate pairs dropped in crowded passages: {summary['dropped_pairs']:,} (see max_pairs)")
    return "\n".join(lines)


def _size(counts: dict[str, Any], graph: Graph) -> str:
    return (
        f"Graph '{graph.view.name}': {counts['nodes']:,} nodes, {counts['edges']:,} edges and "
        f"{counts['denied']:,} denied statements, at scores from {graph.view.min_score}"
    )


def missing_root_advice(root: Path, folder: Path) -> str:
    return (
        f"Warning: the stored root {root} no longer exists, and its evidence is kept. "
        f"To drop it: kgbuild remove {root} --out {folder}"
    )


def status_report(folder: Path) -> str:
    with open_store(folder) as store:
        graph, roots = Graph(store, store.view()), store.roots()
        lines = [f"Store in {folder}, format {FORMAT_VERSION}", _size(graph.counts, graph)]
        lines.append(f"Documents: {sum(roots.values()):,}")
        lines += [f"  {count:,} under {root}" for root, count in roots.items()]
        for made, count in store.extractors():
            lines.append(f"{count:,} read by kgbuild {made.pop('kgbuild')} with the model {made.pop('model_name')}")
            lines.append("  " + ", ".join(f"{name} {str(value)[:12]}" for name, value in made.items()))
        if store.metadata.get("unfinished"):
            lines.append("The last run has not finished. Run the same command again to go on.")
        lines += [missing_root_advice(root, folder) for root in missing_roots(store, folder)]
    return "\n".join(lines)
