"""`review`: storing people's verdicts, and writing the graph again with them."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from kgbuild.core.errors import KgbuildError
from kgbuild.core.files import file_digest, replacing
from kgbuild.core.json_text import to_json
from kgbuild.core.terminal import say
from kgbuild.exports.folder import open_output
from kgbuild.exports.training_records import write_training_records
from kgbuild.graph.projection import Graph
from kgbuild.graph.review.matching import Decision, Matcher
from kgbuild.graph.review.weighing import Outcome, Scales, Weighed, row_digest
from kgbuild.runs.publish import Destinations
from kgbuild.store.store import open_store, read_store
from kgbuild.store.verdicts import ACCEPT, CLEAR, REJECT, Verdict, VerdictFile, add_verdicts, verdict_history
from kgbuild.text.spelling import tidy
from kgbuild.user_tables.verdict_file import read_verdicts

_MOST_WITH_SUGGESTIONS, _MOST_SUGGESTIONS = 100, 8


def review(path: Path, out: Path, encoding: str | None, to: Destinations) -> None:
    with open_output(out, to.targets) as output:
        view = output.store.view()
        rows = read_verdicts(path, encoding)
        to.check(output, view)
        graph = Graph(output.store, view)
        file = VerdictFile(file_digest(path), ascii(str(path.resolve())), list(map(row_digest, rows)))
        matcher, scales = Matcher(graph), Scales(graph.rulings, file, rows)
        try:
            decisions = matcher.decisions([row for row in rows if not scales.was_applied(row)])
        except KgbuildError as error:
            raise KgbuildError(f"{path}: {error} No verdict was stored.") from error
        weighed = [(decision, scales.weigh(decision)) for decision in decisions]
        messages = list(_messages(matcher, weighed))
        stored = [decision for decision, (outcome, _) in weighed if outcome == Outcome.STORED]
        if not scales.is_known:
            add_verdicts(output.store.connection, file, (one for each in stored for one, _ in each.verdicts))
        outcomes = Counter(outcome for _, (outcome, _) in weighed)
        outcomes[Outcome.APPLIED_BEFORE] += sum(map(scales.was_applied, rows))
        say(_summary(stored, outcomes))
        if not rows:
            say(f"Warning: no row of {path} has a verdict. Was it saved?")
        elif outcomes[Outcome.APPLIED_BEFORE] == len(rows):
            say(f"{path} was applied before, so it changes nothing. To give a verdict again, write a new note for it.")
        for message in messages:
            say(message)
        to.publish(output, view)


def _summary(stored: list[Decision], outcomes: Counter[Outcome]) -> str:
    counts = Counter(dict.fromkeys((ACCEPT, REJECT, CLEAR), 0))
    counts.update(decision.row.verdict.split()[0] for decision in stored)
    others = {
        "more changed nothing": outcomes[Outcome.UNCHANGED],
        "were applied before": outcomes[Outcome.APPLIED_BEFORE],
        "in conflict": outcomes[Outcome.CONFLICT],
    }
    line = f"Verdicts stored: {len(stored):,} ({', '.join(f'{count:,} {kind}' for kind, count in counts.items())})"
    return line + "".join(f"; {count:,} {what}" for what, count in others.items() if count)


def _messages(matcher: Matcher, weighed: list[tuple[Decision, Weighed]]) -> Iterator[str]:
    n_searches = 0
    for decision, (outcome, others) in weighed:
        verdict = decision.verdict
        row = f"{decision.row.place}: {decision.row.verdict} {decision.verdicts[0][0]}"
        if outcome == Outcome.CONFLICT:
            yield (
                f"Conflict: {row} was given without sight of {_listed(others)}, and is not stored. "
                "To overrule that, give it again in a new page or sheet, or with its `seen` empty."
            )
        elif others and not verdict.is_clear:
            yield f"Overturned: {row} replaces {_listed(others)}."
        if outcome in (Outcome.STORED, Outcome.UNCHANGED) and (doubt := matcher.doubt(decision)):
            n_searches += 1
            is_sought = n_searches <= _MOST_WITH_SUGGESTIONS and matcher.matches_nothing(verdict)
            near = matcher.near(verdict)[:_MOST_SUGGESTIONS] if is_sought else []
            yield f"Warning: {row}. {doubt}." + f" Did you mean: {', '.join(near)}?" * bool(near)


def _listed(verdicts: tuple[Verdict, ...]) -> str:
    return " and ".join(
        f"{one.verdict} by {one.reviewer or 'an unnamed reviewer'} on {one.time[:10]}"
        + f" ({tidy(one.note)[:100]})" * bool(one.note)
        for one in verdicts
    )


def history_lines(out: Path) -> Iterator[str]:
    """Every verdict that was ever stored, as JSON, the oldest first."""
    shown = ("time", "subject", "predicate", "object", "verdict", "note", "reviewer")
    with read_store(out) as store:
        for verdict in verdict_history(store.connection):
            link = "corrected_to" if verdict.verdict == REJECT else "corrected_from"
            line = {name: getattr(verdict, name) for name in shown}
            yield to_json(line | {link: verdict.counterpart} if verdict.counterpart else line)


def write_training_data(out: Path, path: Path) -> None:
    with open_store(out) as store:
        written = store.metadata.get("training_data_digests", [])
        if path.exists() and file_digest(path) not in written:
            raise KgbuildError(f"{path} exists, and is not as kgbuild wrote it. Move it, or choose another name.")
        with replacing(path) as file:
            counts = write_training_records(Graph(store, store.view()), file)
        store.metadata.set("training_data_digests", sorted({*written, file_digest(path)}))
    say(f"Training data in {path}: " + ", ".join(f"{count:,} {what}" for what, count in counts.items()))
