"""Tables whose cells are each about a group of rows: a class of drugs, with its drugs indented under it."""

from collections.abc import Sequence
from itertools import pairwise

from kgbuild.documents.readers.pdf.tables.alignment import share_out
from kgbuild.documents.readers.pdf.tables.cells import wraps
from kgbuild.documents.readers.pdf.tables.table import Cells


def rows_of_groups(names: Cells, columns: Cells, margins: Sequence[float]) -> list[Cells]:
    """Each name with the cells of its group. Empty unless the text beside the indented names runs on from above."""
    first = names[0][0]
    heads = [name for name in names if abs(name[0].left - first.left) < 0.5 * first.size]
    members = [name for name in names if 0.5 <= (name[0].left - first.left) / first.size < 2.5]
    if len(heads) < 2 or len(heads) + len(members) < len(names):
        return []
    runs_on = [
        above.n_hanzi > 5 and wraps(above, line, margin) and above.text != line.text
        for lines, margin in zip(columns, margins, strict=True)
        for above, line in pairwise(lines)
        if any(abs(line.baseline - name[0].baseline) < 0.5 * line.size for name in members)
    ]
    if sum(runs_on) < max(3, 0.8 * len(runs_on)):
        return []
    shares = share_out(heads, columns, margins)
    rows, n_heads = [], 0
    for name in names:
        n_heads += name in heads
        rows.append([name, *(column[n_heads] for column in shares)])
    return rows
