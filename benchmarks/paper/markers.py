"""Entity markers (Zhou and Chen 2022): each question gets a text of its own, with its names and types marked."""

from collections.abc import Sequence
from itertools import product

from benchmarks.paper.questions import Passage, Question, nearest

# Hanzi, so that BERT starts with some idea of them.
_TYPES = {"Person": "人", "Thing": "物", "Location": "地", "Organization": "团", "Time": "时"}
_OTHER = "它"


def marked(passages: Sequence[Passage]) -> list[Passage]:
    return [_marked(passage.text, question) for passage in passages for question in passage.questions]


def _marked(text: str, question: Question) -> Passage:
    """Of several occurrences, the nearest two are marked. A mention takes in its signs."""
    if not question.subject or not question.object:
        return Passage(text, [question])
    pair = nearest(product(question.subject, question.object))
    types = [_TYPES.get(kind.split("-")[0], _OTHER) for kind in question.types or ("", "")]
    # At one place, a name ends before the next starts.
    signs = sorted(
        sign
        for role, ((start, end), mark, kind) in enumerate(zip(pair, "@#", types, strict=True))
        for sign in ((start, True, role, mark + kind), (end, False, role, mark))
    )
    written, copied, bounds = "", 0, {}
    for place, opens, role, sign in signs:
        written += text[copied:place]
        bounds[role, opens] = len(written) if opens else len(written) + len(sign)
        written, copied = written + sign, place
    subject, obj = ([(bounds[role, True], bounds[role, False])] for role in (0, 1))
    return Passage(written + text[copied:], [question._replace(subject=subject, object=obj)])
