"""Binding a new verdict to what its reviewer saw: the statements under the edge, and those against it."""

from dataclasses import replace

from kgbuild.core.qualifiers import ways_of
from kgbuild.graph.review.listing import Seen, digest_of
from kgbuild.graph.review.quotes import Quote
from kgbuild.graph.review.rulings import Rulings
from kgbuild.store.sightings import Sighting, sightings_of
from kgbuild.store.stated import Stated, Triple
from kgbuild.store.verdicts import ACCEPT, CONFIRM, DISMISS, MarkedQuote, Verdict


def bound(verdict: Verdict, seen: Seen | None, rulings: Rulings) -> Verdict:
    """`seen` is None for a verdict that was typed by hand, which is about the graph as it is."""
    statements, view = rulings.statements, rulings.statements.view
    triple = verdict.triple.keyed(view)
    verdict = replace(
        verdict, subject_aliases=view.aliases_of(triple.subject), object_aliases=view.aliases_of(triple.object)
    )
    unseen = {one.rowid for one in unseen_opposition(triple, seen, rulings)} if seen else set()
    stated = statements.of(triple)
    if verdict.verdict in (DISMISS, CONFIRM):
        stated = [one for one in stated if one.is_negated and one.rowid not in unseen]
    if verdict.verdict != ACCEPT:
        return replace(verdict, sightings=sightings_of(statements, stated))

    ruling, stated = rulings.of(triple), shown_statements(stated, view.min_score)
    sightings = sightings_of(statements, stated)
    if ruling.added:
        sightings.append(Sighting(*ruling.added[:3]))
    sightings += [Sighting(*one.triple) for one in (verdict, *(by for _, by in ruling.quotes)) if one.quotes]
    opposition = (one for one in rulings.opposition(triple) if one.rowid not in unseen)
    verdict.sightings = [
        *(dict.fromkeys(sightings) or [Sighting(*verdict.triple)]),
        *sightings_of(statements, opposition, is_opposition=True),
    ]
    # What the edge falls back on when its last document goes: it must not become firmer, or lose its conditions.
    quotes: list[MarkedQuote | Quote] = [*verdict.quotes, *(quote for quote, _ in ruling.quotes)]
    replaced = {quote.source["text"] for quote in quotes}
    pieces: list[MarkedQuote | Quote | Stated] = [
        *quotes,
        *(one for one in stated if one.source["text"] not in replaced),
    ]
    if pieces:
        verdict.assertion = min(piece.assertion for piece in pieces)
        verdict.qualifiers = ways_of((piece.source for piece in pieces), view.meanings)
    elif ruling.fact and ruling.added:
        verdict.assertion = ruling.fact.assertion
    return verdict


def unseen_opposition(triple: Triple, seen: Seen, rulings: Rulings) -> list[Stated]:
    return [one for one in rulings.opposition(triple) if digest_of(one) not in seen.opposition]


def shown_statements(stated: list[Stated], min_score: float) -> list[Stated]:
    """Those that state the fact. The weak ones count only for an edge that has no others."""
    affirming = [one for one in stated if not one.is_negated]
    return [one for one in affirming if one.score >= min_score] or affirming
