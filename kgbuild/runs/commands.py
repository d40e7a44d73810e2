"""`run`, `export` and `remove`."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kgbuild.core.errors import KgbuildError
from kgbuild.core.terminal import is_unicode, say
from kgbuild.exports.folder import open_output
from kgbuild.runs.choices import Choices, Request
from kgbuild.runs.fields import RememberedFields
from kgbuild.runs.publish import Destinations
from kgbuild.runs.removal import named_documents
from kgbuild.runs.report import run_report
from kgbuild.store.options import as_flags
from kgbuild.store.roots import root_name
from kgbuild.store.store import Store
from kgbuild.store.tables import STORE

if TYPE_CHECKING:
    from kgbuild.documents.readers.rows import Fields
    from kgbuild.runs.engine import Engine


def run(
    paths: Sequence[Path], out: Path, request: Request, fields: "Fields", engine: "Engine", to: Destinations
) -> dict[str, Any]:
    """Returns what `summary.json` holds."""
    # These bring every reader with them, which the other commands do without.
    from kgbuild.documents.scan import scan
    from kgbuild.runs.ingest import Ingest
    from kgbuild.runs.places import place_corpora

    if any(path.resolve() == out.resolve() for path in paths):
        raise KgbuildError(f"{out} cannot be both corpus and output. Choose another --out; a folder inside it will do.")
    with ExitStack() as stack:
        # A new output folder is made only when all else is in order.
        output = stack.enter_context(open_output(out, to.targets, create=True)) if (out / STORE).is_file() else None
        choices = Choices(request, out, output.store if output else None)
        pipeline = choices.pipeline()
        options = choices.in_effect
        own_files = filter(None, (out, pipeline.terms, *(options.aliases or ()), *(options.codes or ())))
        corpora = scan(paths, {path.resolve() for path in own_files}, STORE)
        if odd := [corpus.root for corpus in corpora if not is_unicode(root_name(corpus.root, out))]:
            raise KgbuildError(f"The name of the folder {odd[0]} is not valid UTF-8. Rename it.")
        engine.check()
        view = choices.view(default_name=corpora[0].root.name)
        if view.min_score < (floor := pipeline.manifest.thresholds.floor):
            say(f"Note: the store keeps no statement that scores under {floor}.")
        output = output or stack.enter_context(open_output(out, to.targets, create=True))
        store = output.store
        to.check(output, view, [*pipeline.manifest.labels.types, *pipeline.manifest.labels.predicates])
        with _undone_if_nothing_is_stored(store):
            placed = place_corpora(corpora, store, out)
            all_fields, places = RememberedFields(store, out), [corpus.place for _, corpus in placed]
            all_fields.choose(places, asdict(fields), request.forget)
            remembered_fields = [] if any(asdict(fields).values()) else all_fields.described(near=places)
            if remembered := list(filter(None, [as_flags(choices.remembered.given()), *remembered_fields])):
                say(f"Remembered options: {'; '.join(remembered)}")
            choices.save(store, view)
            store.metadata.update(unfinished=True, relations=pipeline.manifest.labels.relations)
            outcome = Ingest(output, placed, pipeline, all_fields).run(engine)
        store.metadata.update(last_run=outcome, unfinished=False)
        say(run_report(outcome))
        return to.publish(output, view)


@contextmanager
def _undone_if_nothing_is_stored(store: Store) -> Iterator[None]:
    """A model that turns out to be damaged must not become the one that the store remembers."""
    newest, metadata = store.newest_reading(), store.metadata.all()
    try:
        yield
    except KgbuildError:
        if store.newest_reading() == newest:
            store.metadata.restore(metadata)
        raise


def export(out: Path, request: Request, to: Destinations) -> None:
    """A score holds for this export alone. Everything else is remembered."""
    min_score = request.options.min_score
    with open_output(out, to.targets) as output:
        choices = Choices(replace(request, options=request.options.without(["min_score"])), out, output.store)
        view = choices.view()
        to.check(output, view)
        choices.save(output.store, view)
        if output.store.metadata.get("unfinished"):
            say("Warning: the last run did not finish, so this graph may lack documents.")
        to.publish(output, view.at(min_score), afresh=True)
        if min_score not in (None, view.min_score):
            say(
                f"--min-score {min_score} held for this export only: later commands write from {view.min_score} "
                "again. To keep a score, give it to `kgbuild run`."
            )


def remove(names: Sequence[str], out: Path, to: Destinations) -> None:
    with open_output(out, to.targets) as output:
        view = output.store.view()
        to.check(output, view)
        keys = named_documents(names, output.store, out)
        output.store.remove(keys)
        say(f"Documents removed: {len(keys):,}")
        to.publish(output, view)
