"""From the links in a passage to findings in its text."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter

from kgbuild.core.meanings import Meanings
from kgbuild.extraction.findings import Finding, FoundQualifier
from kgbuild.extraction.names import is_a_fragment, is_a_name
from kgbuild.extraction.passages import Passage
from kgbuild.model.decoding import Link
from kgbuild.text.sentences import split_sentences

_DENIED = 0.5
# Below this, a cue word in the sentence was nearly always about something else, on real passages.
_NO_SIGN_OF_DENIAL = 0.04


def findings_in(text: str, passage: Passage, links: Sequence[Link], meanings: Meanings) -> Iterator[Finding]:
    start = passage.window.start
    sentences = split_sentences(text, start, passage.window.end)
    sentence_starts, sentence_ends = zip(*sentences, strict=True) if sentences else ((), ())
    places = passage.places({mention for link in links for mention in (link.subject, link.object, *link.qualifiers)})
    last_title_start = max((title[0] for title in passage.section), default=-1)
    # A drug is often named once, and denied at a later mention. Under other conditions, that is another fact.
    denied = {_fact(link, meanings) for link in links if link.denial >= _DENIED}
    for link in links:
        subject, obj = places.get(link.subject), places.get(link.object)
        if not subject or not obj:
            continue
        # What lies wholly in the headings was stated by the last of them, which is read as a passage too.
        if max(subject[0], obj[0]) < start:
            continue
        if not (is_a_name(link.subject.name) and is_a_name(link.object.name)):
            continue
        subject_role, object_role = meanings.type(link.subject_type).role, meanings.type(link.object_type).role
        if is_a_fragment(text, *subject, subject_role) or is_a_fragment(text, *obj, object_role):
            continue
        qualifiers = tuple(FoundQualifier(one.types[0], places[one], one.score) for one in link.qualifiers)
        # From the first to the last sentence that holds one of the two, or a qualifier.
        in_body = [place for place in (subject, obj, *(one.place for one in qualifiers)) if place[0] >= start]
        first = bisect_right(sentence_ends, min(low for low, _ in in_body))
        last = bisect_left(sentence_starts, max(high for _, high in in_body)) - 1
        evidence, section = (sentence_starts[first], sentence_ends[last]), passage.section
        if last_title_start >= evidence[1]:
            section = tuple(title for title in section if title[0] < evidence[1])
        yield Finding(
            subject, link.subject_type, link.predicate, obj, link.object_type, link.score, evidence, section,
            "negated" if _fact(link, meanings) in denied else "affirmed", 0 <= link.denial < _NO_SIGN_OF_DENIAL,
            qualifiers,
        )  # fmt: skip


def _fact(link: Link, meanings: Meanings) -> tuple[str, str, str, frozenset[str]]:
    conditions = frozenset(one.name for one in link.qualifiers if one.types[0] in meanings.conditions)
    return link.subject.name, link.predicate, link.object.name, conditions


def best_of_repeats(found: Iterable[Finding]) -> list[Finding]:
    """In the order of their objects. Passages overlap, so one relation can be found twice."""
    best = {(f.object, f.subject, f.predicate): f for f in sorted(found, key=attrgetter("score"))}
    return [best[key] for key in sorted(best)]
