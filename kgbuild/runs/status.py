"""`status`: what a store holds, what made it, and what it remembers."""

from collections.abc import Iterator
from pathlib import Path

from kgbuild.graph.projection import Graph
from kgbuild.runs.fields import RememberedFields
from kgbuild.runs.overview import counts_of
from kgbuild.runs.report import missing_root_advice, size_report
from kgbuild.store.options import Options, as_flags
from kgbuild.store.roots import missing_roots
from kgbuild.store.store import Store, read_store


def status_report(folder: Path) -> str:
    with read_store(folder) as store:
        view, roots = store.view(), store.roots()
        counts = counts_of(store, Graph(store, view))
        lines = [f"Store in {folder}", size_report(view.name, view.min_score, counts)]
        lines.append(f"Documents: {sum(roots.values()):,}")
        lines += [f"  {count:,} under {root}" for root, count in roots.items()]
        for made, count in store.extractors():
            version, model = (made.pop(name, "unknown") for name in ("kgbuild", "model_name"))
            lines.append(f"{count:,} read by kgbuild {version} with the model {model}")
            lines.append("  " + ", ".join(f"{name} {str(value)[:12]}" for name, value in made.items()))
        remembered = [f"  {line}" for line in _remembered(store, folder)]
        lines += ["Remembered options:" + " none" * (not remembered), *remembered]
        if store.metadata.get("unfinished"):
            lines.append("The last run has not finished. Run the same command again to go on.")
        lines += [missing_root_advice(root, folder) for root in missing_roots(roots, folder)]
    return "\n".join(lines)


def _remembered(store: Store, folder: Path) -> Iterator[str]:
    for name, value in Options.loaded(store.metadata.get("options", {}), folder).given().items():
        yield as_flags({name: value})
    for name in store.metadata.get("unrecorded_options", []):
        yield f"--{name}, from a file that an older kgbuild did not record"
    yield from RememberedFields(store, folder).described()
