"""What the documents forbid or caution in a prescription. Finding nothing never shows that it is safe."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product
from typing import NamedTuple

from kgbuild.core.errors import KgbuildError
from kgbuild.core.meanings import WARNS, Meanings
from kgbuild.core.statements import Edge
from kgbuild.graph.links import same_names, synonyms_of
from kgbuild.graph.patients import (
    Fit,
    characters_near,
    conditions_in,
    fit_of,
    group_names,
    is_relative,
    warning_words,
    wider_keys,
)
from kgbuild.graph.projection import Graph
from kgbuild.query.drugs import DrugNames
from kgbuild.query.edges import edges_at
from kgbuild.query.limits import MOST_NAMES, checked_name
from kgbuild.query.passages import PassageIndex, any_of, without_repeats
from kgbuild.query.results import DrugWarning, Mention, Passage, Warnings, fact_of
from kgbuild.text.sentences import split_sentences
from kgbuild.text.spelling import folded

_N_MENTIONS, _N_CANDIDATES = 3, 30
_OBJECTS = "SELECT object_key FROM edges WHERE subject_key = ? AND predicate = ?"

_Triple = tuple[str, str, str]


class Warned(NamedTuple):
    drug: str
    against: str
    edge: Edge
    via: list[str]
    fit: Fit


class Checked(NamedTuple):
    warnings: list[Warned]
    mentions: list[Mention]
    unknown: list[str]

    def as_result(self, n_evidence: int | None = None) -> Warnings:
        warnings = [
            DrugWarning(drug=one.drug, against=one.against, fact=fact_of(one.edge, n_evidence), via=one.via)
            for one in self.warnings
        ]
        return Warnings(warnings=warnings, mentions=self.mentions, unknown=self.unknown)


class _Item(NamedTuple):
    """A drug of the prescription, or a condition of its patient."""

    typed: str
    paths: dict[str, list[str]]
    """By key: the names that lead there from what was typed."""
    spellings: list[str]
    """What passages are searched for."""
    is_drug: bool
    triples: list[_Triple]
    """Those that may warn against it."""


def check_prescription(graph: Graph, drugs: Sequence[str], patient: Sequence[str]) -> Checked:
    index = PassageIndex(graph)
    given = [_drug(graph, typed) for typed in _checked(drugs, "drugs")]
    conditions = [_condition(graph, typed) for typed in _checked(patient, "conditions")]
    if not given:
        raise KgbuildError("Name at least one drug.")
    warnings, mentions = list[Warned](), list[Mention]()
    for drug, other in (*product(given, conditions), *combinations(given, 2)):
        found = [*_warnings(graph, drug, other), *(_warnings(graph, other, drug) if other.is_drug else ())]
        warnings += {one.edge.id: one for one in reversed(found)}.values()
        mentions += [] if found else _mentions(index, drug, other)
    if len(given) == 1 and not conditions:
        warnings += _all_warnings(graph, given[0])
    warnings.sort(key=lambda one: (_gravity(one.edge, graph.view.meanings), one.fit, len(one.via), -one.edge.score))
    unknown = [item.typed for item in (*given, *conditions) if not _is_known(graph, index, item)]
    return Checked(warnings, mentions, unknown)


def conclusion(has_warnings: bool, has_mentions: bool) -> str:
    if has_warnings:
        return "These are the warnings that were found in these documents. There may be others."
    found = "No warning was extracted, but read those passages." if has_mentions else "These documents have no warning."
    return f"{found} A missing warning proves nothing: check the drugs' labels."


def _checked(names: Sequence[str], what: str) -> list[str]:
    names = [names] if isinstance(names, str) else list(dict.fromkeys(names))
    if len(names) > MOST_NAMES:
        raise KgbuildError(f"That is {len(names):,} {what}, and the limit is {MOST_NAMES}.")
    if not all(map(checked_name, names)):
        raise KgbuildError(f"One of the {what} is empty.")
    return names


def _drug(graph: Graph, typed: str) -> _Item:
    names = DrugNames(graph, checked_name(typed))
    bundles = product(names.paths, graph.view.meanings.predicates_with(*WARNS))
    triples = [(key, name, obj) for key, name in bundles for (obj,) in graph.db.execute(_OBJECTS, (key, name))]
    return _Item(typed, names.paths, _with_aliases(graph, names.own), is_drug=True, triples=triples)


def _condition(graph: Graph, typed: str) -> _Item:
    name = checked_name(typed)
    key = graph.view.key(name)
    # 高血压患者 and 哮喘史 are looked up as 高血压 and 哮喘 too.
    own = [name, *conditions_in(key)]
    others = [link.name for one in own for link in same_names(graph, one)] + synonyms_of(graph, key)
    paths = {key: [name]}
    for other in (*own, *others):
        paths.setdefault(graph.view.key(other), [name, other])
    wider = list(filter(graph.node_at, wider_keys(key)))
    groups = [other for one in (*paths, *wider) for other in group_names(one)]
    return _Item(typed, paths, _with_aliases(graph, [*own, *others, *wider, *groups]), is_drug=False, triples=[])


def _with_aliases(graph: Graph, names: list[str]) -> list[str]:
    nodes = filter(None, map(graph.node_named, names))
    return list(dict.fromkeys([*names, *(alias for node in nodes for alias in (node.name, *node.aliases))]))


def _stated(graph: Graph, triple: _Triple) -> Iterator[Edge]:
    return (edge for edge in edges_at(graph, [triple]) if edge.assertion != "negated")


def _warnings(graph: Graph, drug: _Item, other: _Item) -> Iterator[Warned]:
    had = {condition: path for key, path in reversed(other.paths.items()) for condition in (key, *conditions_in(key))}
    characters = set("".join(had)) if other.is_drug else set[str]().union(*map(characters_near, had))
    substance = graph.view.key(min(drug.spellings, key=len))
    compare = _same_drug if other.is_drug else fit_of
    for triple in (triple for triple in drug.triples if len(characters.intersection(triple[2])) > 1):
        pairs = product((triple[2], *conditions_in(triple[2], substance)), had.items())
        fits = [(fit, len(path), path) for warned, (one, path) in pairs if (fit := compare(warned, one)) is not None]
        for edge in _stated(graph, triple) if fits else ():
            fit, _, path = min(fits)
            via = dict.fromkeys([*drug.paths[triple[0]], edge.subject, *path, edge.object])
            yield Warned(drug.typed, other.typed, edge, list(via), fit)


def _same_drug(warned: str, given: str) -> Fit | None:
    """A drug must be named outright: what holds for 左氧氟沙星 does not for 氧氟沙星."""
    return Fit.SAME if warned == given else None


def _all_warnings(graph: Graph, drug: _Item) -> Iterator[Warned]:
    """With nothing to check one drug against, it would mislead to say that there is no warning."""
    for triple in drug.triples:
        for edge in _stated(graph, triple):
            via = dict.fromkeys([*drug.paths[triple[0]], edge.subject])
            yield Warned(drug.typed, edge.object, edge, list(via), Fit.SAME)


def _gravity(edge: Edge, meanings: Meanings) -> int:
    """A ban, then one that is only relative, then an interaction, then a caution."""
    if (role := meanings.predicate(edge.predicate).role) != "forbids":
        return 2 if role == "interacts" else 3
    return int(all(any(is_relative(text) for texts in way.values() for text in texts) for way in edge.qualifiers))


def _mentions(index: PassageIndex, drug: _Item, other: _Item) -> list[Mention]:
    ends = [any_of(item.spellings) for item in (drug, other)]
    searches = [[*ends, any_of(warning_words())], ends] if all(ends) else []
    hits = [hit for required in searches for hit in index.some(" AND ".join(required), _N_CANDIDATES)]
    ranked = sorted(((_closeness(hit.passage, drug, other), hit) for hit in hits), key=lambda pair: -pair[0])
    best = without_repeats((hit for closeness, hit in ranked if closeness), _N_MENTIONS)
    return [{"drug": drug.typed, "against": other.typed, **hit.passage} for hit in best]


def _closeness(passage: Passage, drug: _Item, other: _Item) -> int:
    """Highest where one sentence, with its headings, has both names and a word of warning. 0 if it has neither."""
    text, headings = folded(passage["text"]), folded(" ".join(passage["section"]))
    names = [list(map(folded, item.spellings)) for item in (drug, other)]
    best = 0
    for start, end in split_sentences(text, 0, len(text)):
        if any(name in text[start:end] for spellings in names for name in spellings):
            context = f"{headings} {text[start:end]}"
            has_both = all(any(name in context for name in spellings) for spellings in names)
            best = max(best, 1 + 2 * has_both + any(word in context for word in warning_words()))
    return best


def _is_known(graph: Graph, index: PassageIndex, item: _Item) -> bool:
    expression = any_of(item.spellings)
    return any(map(graph.node_named, item.spellings)) or bool(expression and index.some(expression, 1))
