"""The names under which documents may warn of a drug.

They lead from a product or a compound to its ingredients, from an ingredient to the products that hold nothing else,
and up to classes. They never lead down from a class, or from an ingredient to a compound.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from kgbuild.core.settings import names_table
from kgbuild.graph.links import classes_of, same_names, synonyms_of
from kgbuild.graph.lookups import keys_starting_with
from kgbuild.graph.patients import wider_keys
from kgbuild.graph.products import ingredients_of, is_compound, is_drug
from kgbuild.graph.projection import Graph

_SHORTEST_PART, _MOST_LEVELS, _MOST_CLASSES = 3, 3, 60
_FAMILY = re.compile(r"([^类]{2,}类)(?:[^类、和及或]{1,6}[药剂素])?")


@cache
def _stems() -> list[tuple[re.Pattern[str], list[str]]]:
    return [(re.compile(pattern), names) for pattern, names in names_table("drug_classes").items()]


class DrugNames:
    def __init__(self, graph: Graph, typed: str) -> None:
        self._graph = graph
        self.paths: dict[str, list[str]] = {graph.view.key(typed): [typed]}
        """By key: the names that lead there from what was typed."""
        self._same: set[str] = set()
        self._add_other_names(list(self.paths))
        for key in list(self.paths):
            self._add(key, ingredients_of(self.paths[key][-1]))
        for key in list(self.paths):
            self._add(key, self._parts_of_compound(key))
        self._add_other_names([key for key, path in self.paths.items() if path[-1] not in self._same])
        for key in list(self.paths):
            name = self.paths[key][-1]
            self._add(
                key, (one.name for one in graph.products_of(name) if is_compound(name) or not is_compound(one.name))
            )
        self.own = [path[-1] for path in self.paths.values()]
        """All the names but those of classes."""
        self._add_classes()

    def _add(self, key: str, names: Iterable[str]) -> list[str]:
        """As one step on from that key. Returns the keys that are new."""
        added = []
        for name in names:
            if (other := self._graph.view.key(name)) not in self.paths:
                node = self._graph.node_at(other)
                self.paths[other] = [*self.paths[key], node.name if node else name]
                added.append(other)
        return added

    def _add_other_names(self, keys: list[str]) -> list[str]:
        """One step only. A short name that two drugs share must not lead from the one to the other."""
        added = []
        for key in keys:
            names = [link.name for link in same_names(self._graph, self.paths[key][-1])]
            added += self._add(key, [*names, *synonyms_of(self._graph, key)])
        self._same.update(self.paths[key][-1] for key in (*keys, *added))
        return added

    def _parts_of_compound(self, key: str) -> Iterator[str]:
        """氯沙坦钾氢氯噻嗪 is two names with no mark between them. 左氧氟沙星 is not, as 左 is too short to be one."""
        if ingredients_of(key):
            return
        for cut in range(_SHORTEST_PART, len(key) - _SHORTEST_PART + 1):
            parts = [[part, *ingredients_of(part)] for part in (key[:cut], key[cut:])]
            if any(self._is_known_drug(name) for names in parts for name in names):
                yield from (name for names in parts for name in names if self._is_known_drug(name))

    def _is_known_drug(self, name: str) -> bool:
        node = self._graph.node_named(name)
        return bool((node and is_drug(node, self._graph.view)) or self._graph.products_of(name))

    def _add_classes(self) -> None:
        members, n_own = list(self.paths), len(self.paths)
        for level in range(_MOST_LEVELS):
            classes = [added for key in members for added in self._add(key, self._classes_of(key, is_class=level > 0))]
            members = [*classes, *self._add_other_names(classes)]
            if len(self.paths) - n_own > _MOST_CLASSES:
                break

    def _classes_of(self, key: str, is_class: bool) -> Iterator[str]:
        yield from classes_of(self._graph, key)
        if is_class:
            # 噻嗪类利尿剂 is a 利尿剂. An ingredient's name says no such thing: 左氧氟沙星 is not 氧氟沙星.
            yield from (one for one in wider_keys(key) if len(one) >= _SHORTEST_PART and self._is_known_drug(one))
            # 大环内酯类, 大环内酯类抗生素 and 大环内酯类抗菌药 are one class.
            if family := _FAMILY.fullmatch(key):
                yield family[1]
                yield from filter(_FAMILY.fullmatch, keys_starting_with(self._graph.db, family[1], _MOST_CLASSES))
        else:
            yield from (name for stem, names in _stems() if stem.search(key) for name in names)
