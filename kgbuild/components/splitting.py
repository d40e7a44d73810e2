"""Splitting the tokens that straddle an entity's edge, without harm to what other components set."""

from itertools import pairwise

import numpy as np
from spacy.tokens import Doc, SpanGroup, Token

# Universal Dependencies' label for the parts of one word.
_PART_OF_WORD = "flat"


def split_tokens(doc: Doc, edges: set[int]) -> None:
    """`edges` count characters. A token's first part takes its place in the parse, and the others hang from that."""
    cuts = {
        token: inside
        for token in (doc[index] for index in np.flatnonzero(doc.to_array("LENGTH") > 1).tolist())
        if (inside := [cut for cut in range(1, len(token)) if token.idx + cut in edges])
    }
    if not cuts:
        return
    is_parsed, part_of_word = doc.has_annotation("DEP"), doc.vocab.strings.add(_PART_OF_WORD)
    sentence_starts = {token.idx: token.is_sent_start for token in doc}
    groups = {
        key: (group, [(span.start_char, span.end_char, span.label, span.kb_id, span.id) for span in group])
        for key, group in doc.spans.items()
    }
    with doc.retokenize() as retokenizer:
        for token, inside in cuts.items():
            parts = [token.text[start:end] for start, end in pairwise([0, *inside, len(token)])]
            if is_parsed:
                heads: list[Token | tuple[Token, int]] = [(token.head, 0), *[(token, 0)] * len(inside)]
                retokenizer.split(token, parts, heads, {"DEP": [token.dep, *[part_of_word] * len(inside)]})
            else:
                retokenizer.split(token, parts, [(token, part) for part in range(len(parts))])

    # spaCy derives the sentences from the parse even if there is none, and leaves span groups at the old tokens.
    if not is_parsed:
        for token in doc:
            token.is_sent_start = sentence_starts.get(token.idx, False)
    for key, (group, places) in groups.items():
        spans = [doc.char_span(start, end, label, kb_id, span_id=own_id) for start, end, label, kb_id, own_id in places]
        doc.spans[key] = SpanGroup(doc, name=group.name, attrs=group.attrs, spans=[s for s in spans if s is not None])
