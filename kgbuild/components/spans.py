"""Entities on a Doc: `doc.spans["entities"]` has them all, and `doc.ents` a flat choice of the likely ones."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from spacy.tokens import Doc, SpanGroup

from kgbuild.components.annotations import ENTITIES, notes, span_at
from kgbuild.core.statements import Range
from kgbuild.model.candidates import Mention
from kgbuild.text.spelling import simplified

_FLAT_SCORE = 0.4


def entity_mentions(doc: Doc) -> list[Mention]:
    """Whoever found them, in order, with character offsets. Spans with equal offsets are one mention."""
    text = simplified(doc.text)
    guesses = {(start, end): (tuple(types), score) for start, end, types, score in notes(doc).get("guesses", ())}
    labels = defaultdict[Range, list[str]](list)
    for span in (*doc.spans.get(ENTITIES, ()), *doc.ents):
        labels[span.start_char, span.end_char].append(span.label_)
    mentions = []
    for (start, end), given in sorted(labels.items()):
        types, score = guesses.get((start, end), ((), 1.0))
        mentions.append(Mention(start, end, text[start:end], tuple(dict.fromkeys((*given, *types))), score))
    return mentions


def mentions_within(mentions: list[Mention], start: int, end: int) -> list[Mention]:
    """`mentions` are in order."""
    starting = mentions[bisect_left(mentions, (start,)) : bisect_left(mentions, (end,))]
    return [mention for mention in starting if mention.end <= end]


def add_entities(doc: Doc, found: Sequence[Mention], displace_below: float = 0) -> None:
    """Of two mentions with the same offsets the better stays. Entities of other components are left in `doc.ents`.

    The model's earlier guesses that overlap a new mention give way to it if they score under `displace_below`, or if
    they ran several items of a list together and it is one of those.
    """
    ours = {(start, end) for start, end, _, _ in notes(doc).get("guesses", ())}
    best = {(mention.start, mention.end): mention for mention in entity_mentions(doc)}
    foreign = [
        (ent.start_char, ent.end_char, ent.label_) for ent in doc.ents if (ent.start_char, ent.end_char) not in ours
    ]
    claimed = {offset for mention in found for offset in range(mention.start, mention.end)}
    typed = {(mention.start, mention.end, kind) for mention in found for kind in mention.types}
    for place in ours & best.keys() if displace_below else ():
        is_weak = best[place].score < displace_below and not claimed.isdisjoint(range(*place))
        if is_weak or not typed.isdisjoint(_list_items(best[place])):
            del best[place]
    for mention in found:
        place = (mention.start, mention.end)
        if place not in best or (place in ours and mention.score >= best[place].score):
            best[place] = mention
            ours.add(place)
    mentions = sorted(best.values())
    _split_tokens(doc, {edge for place in best for edge in place})
    spans = [span_at(doc, (mention.start, mention.end), mention.types[0]) for mention in mentions]
    doc.spans[ENTITIES] = SpanGroup(doc, name=ENTITIES, spans=spans, attrs={"scores": [m.score for m in mentions]})
    notes(doc)["guesses"] = [(m.start, m.end, m.types, m.score) for m in mentions if (m.start, m.end) in ours]

    flat = [span_at(doc, (start, end), label) for start, end, label in foreign]
    taken = {index for span in flat for index in range(span.start, span.end)}
    for mention, span in sorted(zip(mentions, spans, strict=True), key=lambda pair: (-pair[0].score, -len(pair[1]))):
        if mention.score >= _FLAT_SCORE and taken.isdisjoint(range(span.start, span.end)):
            flat.append(span)
            taken.update(range(span.start, span.end))
    doc.set_ents(flat)


def _list_items(mention: Mention) -> list[tuple[int, int, str]]:
    items = re.finditer("[^、]+", mention.name) if "、" in mention.name else ()
    return [(mention.start + item.start(), mention.start + item.end(), mention.types[0]) for item in items]


def _split_tokens(doc: Doc, edges: set[int]) -> None:
    """Where a word segmenter's token straddles an entity's edge, the token gives way."""
    places = doc.to_array(["IDX", "LENGTH"])
    with doc.retokenize() as retokenizer:
        for index in np.flatnonzero(places[:, 1] > 1).tolist():
            token = doc[index]
            cuts = [0, *(cut for cut in range(1, len(token)) if token.idx + cut in edges), len(token)]
            if len(cuts) > 2:
                parts = [token.text[start:end] for start, end in pairwise(cuts)]
                retokenizer.split(token, parts, heads=[(token, part) for part in range(len(parts))])
