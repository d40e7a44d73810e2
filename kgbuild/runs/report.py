"""What the commands tell the user about a run and a graph."""

from itertools import islice
from pathlib import Path
from typing import Any

from kgbuild.core.qualifiers import worded_triple
from kgbuild.core.statements import Edge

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


def graph_report(summary: dict[str, Any], examples: list[str]) -> str:
    lines = [size_report(summary["graph"], summary["min_score"], summary)]
    if summary["predicates"]:
        commonest = islice(summary["predicates"].items(), _SHOWN)
        lines.append("Commonest predicates: " + ", ".join(f"{name} {count:,}" for name, count in commonest))
    lines += [f"  {example}" for example in examples]
    if summary["dropped_pairs"]:
        lines.append(f"Candidate pairs dropped in crowded passages: {summary['dropped_pairs']:,} (see max_pairs)")
    return "\n".join(lines)


def reopened_report(edges: list[Edge]) -> str:
    """`edges` were accepted, and are disputed again."""
    lines = [f"Warning: accepted edges that are disputed by text which their reviewer did not see: {len(edges):,}"]
    for edge in edges[:_WARNINGS_SHOWN]:
        since = edge.opposed_since_review or []
        against = [worded_triple(one["subject"], one["predicate"], one["object"]) for one in edge.opposed_by or ()]
        against += ["a denial"] * (edge.predicate in since)
        lines.append(f"  {worded_triple(edge.subject, edge.predicate, edge.object)}, against {' and '.join(against)}")
    return "\n".join([*lines, "  Review them again: they come first in review.xlsx and in the explorer's queue."])


def size_report(name: str, min_score: float, counts: dict[str, Any]) -> str:
    line = (
        f"Graph '{name}': {counts['nodes']:,} nodes, {counts['edges']:,} edges and "
        f"{counts['denied']:,} denied statements, at scores from {min_score}"
    )
    if "coded" in counts:
        line += f"\nNodes with a code: {counts['coded']:,}"
    if counts["accepted"] or counts["rejected"]:
        line += f"\nReviewed: {counts['accepted']:,} edges accepted, {counts['rejected']:,} rejected"
    return line


def missing_root_advice(root: Path, folder: Path) -> str:
    return (
        f"Warning: the stored root {root} no longer exists, and its evidence is kept. "
        f"To drop it: kgbuild remove {root} --out {folder}"
    )
