"""Codes that may fit the nodes that have none."""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kgbuild.core.batching import grouped
from kgbuild.core.statements import Code, Node
from kgbuild.graph.projection import Graph
from kgbuild.graph.suggestions.similarity import NameIndex, best_first
from kgbuild.graph.wording import gist, variants
from kgbuild.store.codes import Basis, CodeEntry, all_codes
from kgbuild.text.code_systems import system_named
from kgbuild.text.name_keys import name_key

MOST_NODES, A_NODE = 10_000, 5
_LOWEST = 0.2
_CANDIDATES = 60


class Candidate(NamedTuple):
    code: Code
    similarity: float


class CodeSearch:
    """In the rows of one code system."""

    def __init__(self, entries: Iterable[CodeEntry]) -> None:
        # Where a category and its code have one name, the code is the one that records carry.
        self._entries = sorted(entries, key=lambda entry: (entry.basis, -len(entry.code), entry.code))
        self._index = NameIndex([gist(entry.key) for entry in self._entries])

    def candidates(self, names: Iterable[str], rejected: Collection[str] = ()) -> list[Candidate]:
        """For a node's names. `rejected` holds codes."""
        scores = np.max([self._scores(name) for name in names], axis=0)
        by_name: dict[tuple[str, str], Candidate] = {}
        for number, score in best_first(scores, _LOWEST, _CANDIDATES + len(rejected)):
            entry = self._entries[number]
            place = entry.code if entry.basis == Basis.AMBIGUOUS_NAME else ""
            by_name.setdefault(
                (entry.name, place), Candidate(Code(system=entry.system, code=entry.code, name=entry.name), score)
            )
        return [one for one in by_name.values() if one.code["code"] not in rejected][:A_NODE]

    def _scores(self, name: str) -> NDArray[np.float64]:
        """A code's name may say less than the document does, but should not say more. `benchmarks.codes` tests this."""
        wordings, similarities = variants(name_key(name)), self._index.similarities
        share_of_code = similarities(" ".join(wordings), extra_cost=1)
        share_of_name = np.max([similarities(wording, extra_cost=0) for wording in wordings], axis=0)
        scores: NDArray[np.float64] = 0.47 * share_of_code + 0.35 * share_of_name
        return scores + 0.18 * similarities(wordings[0], extra_cost=0.7)


def suggest_codes(graph: Graph) -> Iterator[tuple[Node, int, Candidate]]:
    """With each node's number of edges. The best-connected nodes come first."""
    entries = all_codes(graph.store, graph.view.codes) if graph.view.codes else ()
    named = (entry for entry in entries if entry.basis >= Basis.NAME)
    by_system = grouped(named, lambda entry: system_named(entry.system).part_of or entry.system)
    searches = {name: CodeSearch(entries) for name, entries in sorted(by_system.items())}

    def lacking(node: Node) -> list[str]:
        coded = {code["system"] for code in node.codes}
        uncoded = (name for name in searches if name not in coded)
        return [name for name in uncoded if system_named(name).is_worth_suggesting(node.types, graph.view.meanings)]

    degrees = graph.degrees()
    for node in sorted(filter(lacking, graph.nodes()), key=lambda node: (-degrees[node.id], node.name))[:MOST_NODES]:
        rejected = graph.coder.rejected(graph.view.key(node.name))
        # The letters of an abbreviation would match other abbreviations.
        names = [node.name, *(alias for alias in node.aliases if not alias.isascii())]
        for system in lacking(node):
            for candidate in searches[system].candidates(names, {code for _, code in rejected}):
                yield node, degrees[node.id], candidate
