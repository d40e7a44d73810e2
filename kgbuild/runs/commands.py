"""`run`, `export` and `remove`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from kgbuild.core.errors import KgbuildError
from kgbuild.core.terminal import say
from kgbuild.documents.lexicon import read_aliases
from kgbuild.documents.rows import Fields
from kgbuild.documents.scan import scan
from kgbuild.exports.folder import Output, open_output
from kgbuild.extraction.pipeline import Pipeline
from kgbuild.runs.engine import Engine
from kgbuild.runs.ingest import Ingest
from kgbuild.runs.publish import Destinations
from kgbuild.runs.report import run_report
from kgbuild.store.store import STORE
from kgbuild.store.tables import DocumentKey
from kgbuild.store.view import View


@dataclass(frozen=True)
class ViewOptions:
    """What the user asked of the graph. None leaves a thing as it would otherwise be."""

    name: str | None = None
    min_score: float | None = None
    aliases: Path | None = None
    encoding: str | None = None
    """Of the tables, where it is in doubt."""

    def applied_to(self, view: View) -> View:
        aliases = read_aliases(self.aliases, self.encoding) if self.aliases else view.aliases
        return replace(view, name=view.name if self.name is None else self.name, aliases=aliases).at(self.min_score)


def run(
    paths: Sequence[Path],
    out: Path,
    pipeline: Pipeline,
    engine: Engine,
    fields: Fields,
    view_options: ViewOptions,
    to: Destinations,
) -> dict[str, Any]:
    """Returns what `summary.json` holds."""
    if any(path.resolve() == out.resolve() for path in paths):
        raise KgbuildError(f"{out} cannot be both corpus and output. Choose another --out; a folder inside it will do.")
    corpora = scan(paths, {out.resolve(), *filter(None, (pipeline.terms, view_options.aliases))}, STORE)
    engine.check()
    thresholds = pipeline.manifest.thresholds
    if view_options.min_score is not None and view_options.min_score < thresholds.floor:
        say(f"Note: the store keeps no statement that scores under {thresholds.floor}.")
    with open_output(out, to.targets, create=True) as output:
        store = output.store
        name = store.view().name if store.metadata.get("view") else corpora[0].root.name
        view = view_options.applied_to(View(name, thresholds.graph))
        to.check(output, view)
        store.set_view(view)
        store.metadata.set("unfinished", True)
        outcome = Ingest(output, corpora, pipeline, fields).run(engine)
        store.metadata.set("last_run", outcome)
        say(run_report(outcome))
        store.metadata.set("unfinished", False)
        return to.publish(output, view)


def export(out: Path, view_options: ViewOptions, to: Destinations) -> None:
    with open_output(out, to.targets) as output:
        view = view_options.applied_to(output.store.view())
        to.check(output, view)
        if output.store.metadata.get("unfinished"):
            say("Warning: the last run did not finish, so this graph may lack documents.")
        to.publish(output, view)


def remove(names: Sequence[str], out: Path, to: Destinations) -> None:
    with open_output(out, to.targets) as output:
        view = output.store.view()
        to.check(output, view)
        keys = {key for name in names for key in _named(name, output)}
        output.store.remove(keys)
        say(f"Documents removed: {len(keys):,}")
        to.publish(output, view)


def _named(name: str, output: Output) -> list[DocumentKey]:
    """By a path, which need not exist any more; or else by a `root` or `doc` as the evidence gives it."""
    if not name.strip():
        raise KgbuildError("An empty name names no document. Nothing was removed.")
    store, given = output.store, Path(name)
    paths = {given.resolve(), given.parent.resolve() / given.name}
    stored = [((output.folder / root).resolve(), key) for root in store.roots() for key in store.documents(root)]
    if by_path := [
        key for root, key in stored if paths & {root / key.doc, root / key.file, *(root / key.file).parents}
    ]:
        return by_path
    by_name = [key for _, key in stored if given.as_posix() in key]
    if not by_name:
        raise KgbuildError(
            f"The store has no root or document '{name}'. `kgbuild status` lists its roots. Nothing was removed."
        )
    if len({key.root for key in by_name}) > 1:
        raise KgbuildError(f"Several roots have a document '{name}'. Give its path. Nothing was removed.")
    return by_name
