"""Which pieces of evidence an edge keeps, and which of them is the best."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain

from kgbuild.core.qualifiers import words_of
from kgbuild.core.statements import Source

# What is left of "（2）地西泮：" without its name says nothing.
_WORD = re.compile(r"[^\W\d]")
_FEWEST_OTHER_LETTERS = 2
_LONGEST_EASY_QUOTE = 200
_BONUS = 0.15


def is_bare(source: Source) -> bool:
    """Whether the quotation is no more than one of the names, as in a list or a heading."""
    rest = source["text"].replace(source["subject_text"], "").replace(source["object_text"], "")
    return len(_WORD.findall(rest)) < _FEWEST_OTHER_LETTERS and not _has_both_names(source)


def merit(source: Source, score: float) -> float:
    """How well a reader could judge the edge by it. A sentence that has both names needs no heading to be read."""
    is_long = len(source["text"]) > _LONGEST_EASY_QUOTE
    return score + _BONUS * _has_both_names(source) - _BONUS * is_long - 2 * is_bare(source)


def _has_both_names(source: Source) -> bool:
    start, end = source["text_span"]
    return all(start <= low and high <= end for low, high in (source["subject_span"], source["object_span"]))


def first_of_each_sentence(sources: Iterable[tuple[object, Source]]) -> Iterator[bool]:
    """For each source with its document: false if it repeats an earlier one's words, or one lies within the other.

    A source with a qualifier that the earlier one lacks says something new.
    """
    # By the hundred characters that they touch, so that a hub's thousands of pieces are not all compared.
    kept = defaultdict[tuple[object, int], list[Source]](list)
    seen = defaultdict[tuple[object, str], list[Source]](list)
    for document, source in sources:
        start, end = source["text_span"]
        stretches = [kept[document, number] for number in range(start // 100, end // 100 + 1)]
        near = (other for stretch in stretches for other in stretch)
        alike = chain(seen[document, source["text"]], (other for other in near if _is_nested(source, other)))
        is_new = not any(_qualifiers(source) <= _qualifiers(other) for other in alike)
        seen[document, source["text"]].append(source)
        for stretch in stretches if is_new else ():
            stretch.append(source)
        yield is_new


def _qualifiers(source: Source) -> set[tuple[str, str]]:
    return {(one["kind"], words_of(one)) for one in source.get("qualifiers", ())}


def _is_nested(one: Source, other: Source) -> bool:
    inner, outer = sorted((one, other), key=lambda source: len(source["text"]))
    offset = inner["text_span"][0] - outer["text_span"][0]
    return offset >= 0 and outer["text"].startswith(inner["text"], offset)
