"""Entities on a Doc: `doc.spans["entities"]` has them all, and `doc.ents` a flat choice of the likely ones."""

from collections import defaultdict
from collections.abc import Sequence

from spacy.tokens import Doc, Span, SpanGroup

from kgbuild.components.annotations import Annotations, Guess
from kgbuild.components.relations import span_at
from kgbuild.components.splitting import split_tokens
from kgbuild.core.statements import Range
from kgbuild.model.candidates import Mention
from kgbuild.text.spelling import simplified

ENTITIES = "entities"
_FLAT_SCORE = 0.4


def _place(span: Span) -> Range:
    return span.start_char, span.end_char


def _all_spans(doc: Doc) -> list[Span]:
    return [*doc.spans.get(ENTITIES, ()), *doc.ents]


def entities_of(annotations: Annotations) -> list[Mention]:
    """Whoever found them, in order, with character offsets. Spans with equal offsets are one mention."""
    doc, guesses = annotations.doc, annotations.guesses()
    labels = defaultdict[Range, list[str]](list)
    for span in _all_spans(doc):
        labels[_place(span)].append(span.label_)
    mentions = []
    for (start, end), given in sorted(labels.items()):
        types, score = guesses.get((start, end), Guess((), 1.0))
        name = simplified(annotations.text[start:end])
        mentions.append(Mention(start, end, name, tuple(dict.fromkeys((*given, *types))), score))
    return mentions


def own_entities(annotations: Annotations) -> list[Mention]:
    guesses = annotations.guesses()
    return [mention for mention in entities_of(annotations) if mention.place in guesses]


def set_own_entities(annotations: Annotations, mentions: Sequence[Mention]) -> None:
    """They replace those that kgbuild set before. Other components' entities stay as they are, and come first."""
    doc, before = annotations.doc, annotations.guesses()
    ours = {(place, guess.types[0]) for place, guess in before.items()}
    foreign = {_place(span) for span in _all_spans(doc) if (_place(span), span.label_) not in ours}
    mentions = [mention for mention in mentions if mention.place not in foreign]
    split_tokens(doc, {edge for mention in mentions for edge in mention.place})
    annotations.update(guesses=[(m.start, m.end, m.types, m.score) for m in mentions])

    # A Span that is already there is kept, for what a linker may have put on it.
    present = {(*_place(span), span.label_): span for span in _all_spans(doc)}
    own = [(present.get((*m.place, m.types[0])) or span_at(doc, m.place, m.types[0]), m.score) for m in mentions]
    scored = own + [(span, 1.0) for span in present.values() if _place(span) in foreign]
    scored.sort(key=lambda pair: _place(pair[0]))
    doc.spans[ENTITIES] = SpanGroup(
        doc, name=ENTITIES, spans=[span for span, _ in scored], attrs={"scores": [score for _, score in scored]}
    )
    _choose_flat(doc, scored, foreign)


def _choose_flat(doc: Doc, scored: Sequence[tuple[Span, float]], foreign: set[Range]) -> None:
    taken = {token.i for ent in doc.ents if _place(ent) in foreign for token in ent}
    doc.set_ents([], outside=[ent for ent in doc.ents if _place(ent) not in foreign], default="unmodified")
    chosen = []
    for span, score in sorted(scored, key=lambda pair: (-pair[1], -len(pair[0]))):
        if score >= _FLAT_SCORE and taken.isdisjoint(range(span.start, span.end)):
            chosen.append(span)
            taken.update(range(span.start, span.end))
    doc.set_ents(chosen, default="unmodified" if doc.has_annotation("ENT_IOB") else "outside")
