"""The quotes of a fact that a row corrects, or adds."""

from collections.abc import Iterator
from typing import NamedTuple

from kgbuild.core.errors import KgbuildError
from kgbuild.core.meanings import Meanings
from kgbuild.core.statements import Assertion, Source
from kgbuild.graph.evidence import merit
from kgbuild.graph.review.binding import shown_statements
from kgbuild.graph.review.quotes import Words, find_quote, marked, qualifier_words
from kgbuild.graph.review.rulings import Rulings
from kgbuild.store.stated import Place, Triple
from kgbuild.store.verdicts import MarkedQuote
from kgbuild.text.spelling import identity
from kgbuild.user_tables.verdict_file import CORRECT, VerdictRow


class _Piece(NamedTuple):
    """One piece of an edge's evidence."""

    reading: int
    place: Place
    assertion: Assertion
    source: Source
    score: float


def quotes_for(row: VerdictRow, old: Triple, new: Triple, rulings: Rulings) -> list[MarkedQuote]:
    """`old` are the names of the edge that the row is about, and `new` those of the fact that it accepts."""
    statements, view = rulings.statements, rulings.statements.view
    qualifiers = checked_qualifiers(row, new.predicate, view.meanings)
    pieces = list(_evidence(old.keyed(view), rulings))
    is_only_denied = not pieces and statements.of(old.keyed(view))
    if is_only_denied and row.verdict == CORRECT and not row.says_accept and new.predicate == old.predicate:
        raise KgbuildError(
            f"{row.place} corrects what is only denied, which would state it as a fact. Confirm or dismiss the denial."
        )
    in_doc = [piece for piece in pieces if row.doc in ("", piece.place.doc)]
    named = [piece for piece in in_doc if identity(row.evidence) in identity(piece.source["text"])]
    if not named and row.doc and row.evidence and (row.verdict == CORRECT or not in_doc):
        words = Words([new.subject], [new.object], qualifiers or ())
        found = (
            MarkedQuote(place, "affirmed", source)
            for reading, place in statements.documents_named(row.doc)
            if (source := find_quote(statements, reading, row.evidence, words))
        )
        if quotes := list(found):
            return quotes
    if row.verdict != CORRECT:
        return []
    if qualifiers is not None and pieces and not named:
        raise KgbuildError(f"{row.place} gives new qualifiers to a quote that the edge does not have.")
    best = max(named, key=lambda piece: merit(piece.source, piece.score), default=None)
    named = [piece for piece in named if best and piece.source["text"] == best.source["text"]]
    if old.keyed(view) != new.keyed(view):
        changed = [name for name, before in zip(new[::2], old[::2], strict=True) if name != before]
        pieces = [piece for piece in pieces if piece in named or _has(piece.source, changed)] or pieces
    else:
        pieces = named

    def remarked(piece: _Piece) -> Source:
        source = piece.source
        # The old words stay marked for a name that the text does not have, as they do for a short name.
        written = {view.key(old.subject): source["subject_text"], view.key(old.object): source["object_text"]}
        words = Words(
            [written.get(view.key(new.subject), new.subject), source["subject_text"]],
            [written.get(view.key(new.object), new.object), source["object_text"]],
            qualifiers if qualifiers is not None and piece in named else qualifier_words(source),
        )
        return marked(statements, piece.reading, source, words)

    return [MarkedQuote(piece.place, piece.assertion, remarked(piece)) for piece in pieces]


def _evidence(triple: Triple, rulings: Rulings) -> Iterator[_Piece]:
    statements, quotes = rulings.statements, [quote for quote, _ in rulings.of(triple).quotes]
    yield from (_Piece(*quote, score=1) for quote in quotes)
    replaced = {(quote.reading, quote.source["text"]) for quote in quotes}
    for one in shown_statements(statements.of(triple), statements.view.min_score):
        if (one.reading, one.source["text"]) not in replaced:
            for place in statements.places_of(one.reading):
                yield _Piece(one.reading, place, one.assertion, one.source, one.score)


def _has(source: Source, names: list[str]) -> bool:
    text = identity("@".join([*source["section"], source["text"]]))
    return all(identity(name) in text for name in names)


def checked_qualifiers(row: VerdictRow, predicate: str, meanings: Meanings) -> list[tuple[str, str]] | None:
    """With each kind as the schema spells it."""
    if row.new_qualifiers is None:
        return None
    fitting = {kind: one for kind, one in meanings.qualifiers.items() if predicate in (one.predicates or [predicate])}
    kinds = {identity(name): kind for kind, one in fitting.items() for name in (one.chinese, one.english, kind) if name}
    if unknown := [kind for kind, _ in row.new_qualifiers if identity(kind) not in kinds]:
        raise KgbuildError(
            f"{row.place} has a qualifier of the kind '{unknown[0][:30]}'. {predicate} can have: {', '.join(fitting)}."
        )
    return [(kinds[identity(kind)], text) for kind, text in row.new_qualifiers]
