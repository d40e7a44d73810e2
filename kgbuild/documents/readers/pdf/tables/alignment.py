"""Which row's name each line of a column stands beside: cells start at their name's height, or are centred on it."""

import math
from collections.abc import Sequence
from itertools import pairwise

from kgbuild.core.batching import runs_of
from kgbuild.documents.readers.pdf.layout.lines import Line
from kgbuild.documents.readers.pdf.layout.wrapping import is_cut_short
from kgbuild.documents.readers.pdf.tables.cells import wraps
from kgbuild.documents.readers.pdf.tables.table import Cells, ListsSideBySide, UnclearTable


def share_out(names: Cells, columns: Cells, margins: Sequence[float]) -> list[Cells]:
    """For each column: its lines above the first name, and then those of each name."""
    others = list(zip(columns, margins, strict=True))
    readings = [[share(names, lines) for lines, _ in others] for share in (_by_top, _by_centre)]
    misfits = [
        sum(_misfit(names, shares, margin, is_centred) for shares, (_, margin) in zip(reading, others, strict=True))
        for reading, is_centred in zip(readings, (False, True), strict=True)
    ]
    best = readings[misfits[1] < misfits[0]]
    if min(misfits) > max(4, 0.8 * sum(bool(share) for shares in best for share in shares)):
        raise UnclearTable
    return [_made_whole(names, own, lines, margin) for own, (lines, margin) in zip(best, others, strict=True)]


def _by_top(names: Cells, lines: Sequence[Line]) -> Cells:
    shares: Cells = [[] for _ in range(len(names) + 1)]
    for line in lines:
        shares[sum(name[0].baseline < line.baseline + 0.6 * line.size for name in names)].append(line)
    return shares


def _by_centre(names: Cells, lines: Sequence[Line]) -> Cells:
    shares: Cells = [[]]
    rest = list(lines)
    for centre, following in pairwise([*map(_centre, names), math.inf]):
        # A cell reaches as far below its row's centre as it starts above it.
        end = 2 * centre - rest[0].baseline + 0.6 * rest[0].size if rest else 0
        n_lines = sum(line.baseline < min(end, following - line.size / 2) for line in rest)
        # The lines of a row's parts are centred each on its own.
        while (
            rest[n_lines:]
            and rest[n_lines].baseline < (centre + following) / 2
            and not _is_symmetric(rest[n_lines:], following)
        ):
            n_lines += 1
        shares.append(rest[:n_lines])
        rest = rest[n_lines:]
    return shares


def _centre(lines: Sequence[Line]) -> float:
    return (lines[0].baseline + lines[-1].baseline) / 2


def _is_symmetric(lines: Sequence[Line], centre: float) -> bool:
    return any(abs(lines[0].baseline + line.baseline - 2 * centre) < 0.8 * line.size for line in lines)


def _misfit(names: Cells, shares: Cells, margin: float, is_centred: bool) -> float:
    """How much speaks against this reading of one column."""
    misfit = 2.0 * bool(shares[0])
    for name, share in zip(names, shares[1:], strict=True):
        if share:
            offset = _centre(share) - _centre(name) if is_centred else share[0].baseline - name[0].baseline
            misfit += 2 * (abs(offset) > 0.35 * name[0].size)
            misfit += 0.3 * sum(not wraps(a, b, margin) for a, b in pairwise(share))
    for above, below in pairwise(share for share in shares if share):
        misfit += 0.5 * wraps(above[-1], below[0], margin)
        # Rows lie no closer than the lines of a cell.
        inner = [b.baseline - a.baseline for share in (above[-2:], below[:2]) for a, b in pairwise(share)]
        misfit += any(pitch > below[0].baseline - above[-1].baseline + 0.15 * below[0].size for pitch in inner)
    return misfit


def _made_whole(names: Cells, shares: Cells, lines: Sequence[Line], margin: float) -> Cells:
    """A cell that plainly runs on beside the next name is about both."""
    left = min((line.left for line in lines), default=0)

    def runs_on(a: Line, b: Line) -> bool:
        hangs = a.n_hanzi > 5 and 0.7 < (b.left - left) / b.size < 1.3 and a.left < b.left + 1
        return wraps(a, b, margin) and (hangs or a.text[-1] in "、，" or is_cut_short(a.text, b.text))

    chains = runs_of(shares, lambda chain, share: share and chain[-1] and runs_on(chain[-1][-1], share[0]))
    if len(shares) - len(chains) > max(1, 0.25 * len(names)) and sum(len(name) > 1 for name in names) > 1:
        raise ListsSideBySide
    return [[line for share in chain for line in share] for chain in chains for _ in chain]
