"""Finding the names that are most like another, by the characters and the pairs of characters that they share."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

_TOKEN = re.compile(r"[a-z]+|\d+|.")
_PAIR_WEIGHT = 0.2


def _grams(name: str) -> set[str]:
    tokens = _TOKEN.findall(name)
    return {*tokens, *(f"{one}\0{other}" for one, other in pairwise(tokens))}


class NameIndex:
    def __init__(self, names: Sequence[str]) -> None:
        holders = defaultdict[str, list[int]](list)
        for number, name in enumerate(names):
            for gram in _grams(name):
                holders[gram].append(number)
        self._holders = {gram: np.array(numbers) for gram, numbers in holders.items()}
        self._sizes = np.full(len(names), 1e-9)
        for gram, numbers in self._holders.items():
            self._sizes[numbers] += self._weight(gram)

    def _weight(self, gram: str) -> float:
        """A rare character says more. One that no name has counts as an average one, since it may be a typo."""
        share = len(self._holders[gram]) / (len(self._sizes) + 100) if gram in self._holders else 0.01
        return (_PAIR_WEIGHT if "\0" in gram else 1) * -math.log(share)

    def similarities(self, name: str, extra_cost: float = 0.5) -> NDArray[np.float64]:
        """[n_names], from 0 to 1. This is Tversky's index.

        With an `extra_cost` of 1 it is the share of each indexed name that `name` has; with 0, the other way round.
        """
        shared, size = np.zeros(len(self._sizes)), 1e-9
        for gram in sorted(_grams(name)):
            size += (weight := self._weight(gram))
            if gram in self._holders:
                shared[self._holders[gram]] += weight
        similarities: NDArray[np.float64] = shared / (extra_cost * self._sizes + (1 - extra_cost) * size)
        return similarities


def best_first(scores: NDArray[np.float64], lowest: float, most: int) -> Iterator[tuple[int, float]]:
    """Numbers with their scores."""
    numbers = np.flatnonzero(scores >= lowest)
    return ((int(n), float(scores[n])) for n in numbers[np.argsort(-scores[numbers], kind="stable")[:most]])
