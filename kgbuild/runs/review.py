"""`review`: storing people's verdicts, and writing the graph again with them."""

import hashlib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from kgbuild.core.errors import KgbuildError
from kgbuild.core.files import replacing
from kgbuild.core.json_text import to_json
from kgbuild.core.terminal import say
from kgbuild.exports.folder import open_output
from kgbuild.exports.training_records import write_training_records
from kgbuild.graph.matching import Matcher, described
from kgbuild.graph.projection import Graph
from kgbuild.runs.publish import Destinations
from kgbuild.store.store import open_store, read_store
from kgbuild.store.verdicts import ACCEPT, CLEAR, REJECT, Verdict, add_verdicts, verdict_history
from kgbuild.user_tables.verdict_file import VerdictRow, read_verdicts

_MOST_WITH_SUGGESTIONS, _MOST_SUGGESTIONS = 100, 8
_UNMATCHED = {
    ACCEPT: "No document gives it, so it is added",
    REJECT: "It matches no edge, and is kept in case one comes",
    CLEAR: "It has no verdict to clear",
}


def review(file: Path, out: Path, encoding: str | None, to: Destinations) -> None:
    with open_output(out, to.targets) as output:
        view = output.store.view()
        rows = read_verdicts(file, encoding)
        to.check(output, view)
        matcher = Matcher(output.store, view)
        try:
            verdicts = matcher.verdicts(rows)
        except KgbuildError as error:
            raise KgbuildError(f"{file}: {error} No verdict was stored.") from error
        new = [verdict for verdict in verdicts.values() if matcher.is_new(verdict)]
        add_verdicts(output.store, new)
        counts = Counter(verdict.verdict for verdict in new)
        line = f"Verdicts stored: {len(new):,} ({', '.join(f'{counts[kind]:,} {kind}' for kind in _UNMATCHED)})"
        say(line + f"; {len(verdicts) - len(new):,} more changed nothing" * (len(new) < len(verdicts)))
        if not rows:
            say(f"Warning: no row of {file} has a verdict. Was it saved?")
        for warning in _unmatched(matcher, verdicts):
            say(warning)
        to.publish(output, view, only_changes=True)


def _unmatched(matcher: Matcher, verdicts: dict[VerdictRow, Verdict]) -> Iterator[str]:
    unmatched = ((row, verdict) for row, verdict in verdicts.items() if matcher.matches_nothing(verdict))
    for number, (row, verdict) in enumerate(unmatched):
        near = matcher.near(verdict)[:_MOST_SUGGESTIONS] if number < _MOST_WITH_SUGGESTIONS else []
        advice = f" Did you mean: {', '.join(near)}?" if near else ""
        yield f"Warning: {row.place}: {verdict.verdict} {described(verdict)}. {_UNMATCHED[verdict.verdict]}.{advice}"


def history_lines(out: Path) -> Iterator[str]:
    """Every verdict that was ever stored, as JSON, the oldest first."""
    shown = ("time", "subject", "predicate", "object", "verdict", "note", "reviewer")
    with read_store(out) as store:
        for verdict in verdict_history(store):
            yield to_json({name: getattr(verdict, name) for name in shown})


def write_training_data(out: Path, path: Path) -> None:
    with open_store(out) as store:
        written = store.metadata.get("training_data_digests", [])
        if path.exists() and _digest(path) not in written:
            raise KgbuildError(f"{path} exists, and is not as kgbuild wrote it. Move it, or choose another name.")
        with replacing(path) as file:
            counts = write_training_records(Graph(store, store.view()), file)
        store.metadata.set("training_data_digests", sorted({*written, _digest(path)}))
    say(f"Training data in {path}: " + ", ".join(f"{count:,} {what}" for what, count in counts.items()))


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
