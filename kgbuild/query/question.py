"""Reading a question: the names in it, the kinds of fact that it asks for, and its other words."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import NamedTuple

from kgbuild.core.errors import KgbuildError
from kgbuild.core.json_text import to_json
from kgbuild.core.settings import names_table
from kgbuild.core.statements import Range
from kgbuild.graph.links import LinkKind, linked_names
from kgbuild.graph.lookups import Lookup, keys_ending_in, keys_under
from kgbuild.graph.patients import group_names, is_kind_of
from kgbuild.graph.projection import Graph
from kgbuild.graph.wording import are_contrasted, skeleton
from kgbuild.query.limits import LONGEST_QUESTION, checked_text
from kgbuild.text.search_terms import search_terms
from kgbuild.text.spelling import folded

_LONGEST_NAME, _MOST_NAMES, _MOST_TERMS = 24, 6, 40
_SHORTEST_REWORDED = 5
_CLOSENESS = {LinkKind.PRODUCT: 0.95, LinkKind.INGREDIENT: 0.9, LinkKind.NEAR: 0.7, LinkKind.CLASS: 0.5}
_KNOWN = f"""
    SELECT value FROM json_each(?) WHERE EXISTS (SELECT 1 FROM nodes WHERE key = value)
    OR EXISTS (SELECT 1 FROM lookups WHERE kind IN ({Lookup.SHORT_NAME}, {Lookup.INGREDIENT}) AND term = value)
"""


class Name(NamedTuple):
    found: list[str]
    """The node of that name or, if there is none, those that it stands for."""
    nodes: dict[str, float]
    """The names of the nodes that it leads to, each with how close it is: 1 for the same thing."""
    spellings: list[str]
    """How a document may write it."""


class Question(NamedTuple):
    names: list[Name]
    predicates: dict[str, float]
    """Those that it asks for, each with how surely, up to 1."""
    terms: dict[str, list[str]]
    """The search terms of all the rest. One that asks for a predicate has its name: 副作用 has 不良反应."""


def read_question(graph: Graph, text: str) -> Question:
    text = checked_text(text, "question", LONGEST_QUESTION)
    if not search_terms(text):
        raise KgbuildError("The question has no words. Ask something like 痛风用什么药？")
    cues, keys = dict(_cues(graph, folded(text))), _keys(graph, text)
    taken: dict[Range, Name] = {}

    def take(names: dict[Range, str]) -> None:
        """The longest first. A name that lies within a cue, such as a node 检查, is only that cue."""
        for place in sorted(names, key=lambda place: (place[0] - place[1], place)):
            is_free = not any(_overlap(place, one) for one in taken) and not any(_holds(cue, place) for cue in cues)
            if is_free and len(taken) < _MOST_NAMES and (name := _name(graph, text[slice(*place)], names[place])):
                taken[place] = name

    take(_known(graph, keys))
    if not any(_is_a_subject(graph, node) for name in taken.values() for node in name.found):
        take({place: key for place, key in keys.items() if _ends_a_subject(graph, key)})
    # A cue may end a name: 降压药 asks for a drug.
    cues = {cue: one for cue, one in cues.items() if all(not _holds(name, cue) or name[1] == cue[1] for name in taken)}
    rest = list(folded(text))
    for start, end in taken:
        rest[start:end] = " " * (end - start)
    terms = [term for term in search_terms(_empty_words().sub(" ", "".join(rest))) if len(term) > 1]
    meant = {term: one for cue, one in cues.items() if len(one) == 1 for term in search_terms(text[slice(*cue)])}
    found = [taken[place] for place in sorted(taken)]
    return Question(found, _asked(cues), {term: meant.get(term, []) for term in terms[:_MOST_TERMS]})


@cache
def _empty_words() -> re.Pattern[str]:
    return re.compile(names_table("wording")["question_words"])


def _overlap(one: Range, other: Range) -> bool:
    return one[0] < other[1] and other[0] < one[1]


def _holds(outer: Range, inner: Range) -> bool:
    return outer[0] <= inner[0] and inner[1] <= outer[1]


def _cues(graph: Graph, text: str) -> Iterator[tuple[Range, list[str]]]:
    """Where words ask for predicates. A predicate's own name always does, and the longer of two cues counts."""
    predicates: dict[str, list[str]] = {}
    meanings = graph.view.meanings
    for predicate in dict.fromkeys([*meanings.predicate_meanings, *graph.store.metadata.get("relations", {})]):
        for word in (predicate, *meanings.predicate(predicate).asked_by):
            if folded(word) in text:
                predicates.setdefault(folded(word), []).append(predicate)
    if predicates:
        for match in re.finditer("|".join(map(re.escape, sorted(predicates, key=len, reverse=True))), text):
            yield match.span(), predicates[match[0]]


def _asked(cues: dict[Range, list[str]]) -> dict[str, float]:
    """A cue is surer the longer it is and the fewer predicates it has. A question's point is mostly at its end."""
    found: dict[str, float] = {}
    for number, ((start, end), predicates) in enumerate(cues.items(), 1):
        weight = min(end - start, 3) ** 0.5 / len(predicates) ** 0.15 * (1 if number == len(cues) else 0.8)
        for predicate in predicates:
            found[predicate] = max(weight, found.get(predicate, 0)) + 0.1 * (predicate in found)
    return {predicate: weight / max(found.values()) for predicate, weight in found.items()}


def _keys(graph: Graph, text: str) -> dict[Range, str]:
    """Of each stretch that could be a name."""

    def is_boundary(offset: int) -> bool:
        pair = folded(text[max(offset - 1, 0) : offset + 1])
        return not (len(pair) == 2 and pair.isascii() and (pair.isalpha() or pair.isdigit()))

    starts = [offset for offset, character in enumerate(text) if character.isalnum() and is_boundary(offset)]
    places = [
        (start, end)
        for start, length in product(starts, range(2, _LONGEST_NAME + 1))
        if (end := start + length) <= len(text)
        and is_boundary(end)
        and (text[end - 1].isalnum() or text[end - 1] in ")）")
    ]
    return dict(zip(places, graph.view.keys([text[start:end] for start, end in places]), strict=True))


def _known(graph: Graph, keys: dict[Range, str]) -> dict[Range, str]:
    """Those that the graph knows by some name."""
    known = {key for (key,) in graph.db.execute(_KNOWN, (to_json(list(keys.values())),))}
    found = {place: key if key in known or group_names(key) else _reworded(graph, key) for place, key in keys.items()}
    return {place: key for place, key in found.items() if key}


def _is_a_subject(graph: Graph, name: str) -> bool:
    """Whether facts are stated about it, as about a disease or a drug."""
    return bool(graph.db.execute("SELECT 1 FROM edges WHERE subject_key = ?", (graph.view.key(name),)).fetchone())


def _ends_a_subject(graph: Graph, key: str) -> bool:
    """哮喘 is no node where the documents only write 支气管哮喘."""
    return any(
        is_kind_of(other, key) and _is_a_subject(graph, other) for other in keys_ending_in(graph.db, key)[:_MOST_NAMES]
    )


def _reworded(graph: Graph, key: str) -> str:
    """The node that has the same words with a filler more or less: 高血压性脑出血 for 高血压脑出血."""
    others = keys_under(graph.db, graph.view, Lookup.SKELETON, skeleton(key)) if len(key) >= _SHORTEST_REWORDED else []
    alike = (one for one in others if (one[0], one[-1]) == (key[0], key[-1]) and not are_contrasted(one, key))
    return next(alike, "")


def _name(graph: Graph, typed: str, key: str) -> Name | None:
    """None for a dose, whose words are those of any question."""
    node = graph.node_at(key)
    if node and node.types and graph.view.meanings.type(node.types[0]).role == "dose":
        return None
    nodes = {node.name: 1.0} if node else {}
    for link in linked_names(graph, node.name if node else typed):
        if closeness := 1.0 if link.kind.shares_facts else _CLOSENESS.get(link.kind):
            nodes[link.name] = closeness
    same = [name for name, closeness in nodes.items() if closeness == 1]
    aliases = [alias for one in map(graph.node_named, same) if one for alias in one.aliases]
    spellings = dict.fromkeys(map(folded, (typed, *same, *aliases, *group_names(key))))
    found = [node.name] if node else [name for name, closeness in nodes.items() if closeness == max(nodes.values())]
    return Name(found, nodes, list(spellings)) if nodes or group_names(key) else None
