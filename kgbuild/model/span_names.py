"""Numbers that are equal where two spans of a passage have the same characters, so that arrays can compare names.

A span's number is a polynomial hash of its characters, modulo 2⁶⁴. It comes from two running sums and one product.
"""

from typing import Any, TypeVar

import numpy as np

from kgbuild.nn.pieces import Ints, code_points

Array = TypeVar("Array", bound=Any)

_BASE = 0x9E3779B97F4A7C15
_INVERSE = pow(_BASE, -1, 2**64)


def name_keys(text: str, starts: Ints, ends: Ints) -> Ints:
    """[n_pieces, 3], for pieces at these characters of `text`."""
    powers, inverses = (np.full(len(text) + 1, base, np.uint64).cumprod() for base in (_BASE, _INVERSE))
    running = np.zeros_like(powers)
    running[1:] = (code_points(text) * powers[:-1]).cumsum()
    return np.stack([running[starts], running[ends], inverses[starts]], 1).view(np.int64)


def span_names(keys: Array, first: Array, last: Array) -> Array:
    """For numpy and torch alike."""
    names: Array = (keys[last, 1] - keys[first, 0]) * keys[first, 2]
    return names
