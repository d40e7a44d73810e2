"""Tables among a document's lines. The parts of a table are joined, and a caption below it is put first."""

import re
from collections.abc import Iterable, Sequence

from kgbuild.documents.repair.lines import Line
from kgbuild.documents.tables.captions import caption_start, is_remark, says_continued
from kgbuild.documents.tables.cells import Table

Item = Line | Table

_PAGE_NUMBER = re.compile(r"\W*(?:第\s*)?\d{1,4}\s*(?:页|/\s*\d+)?\W*(?:共\s*\d+\s*页)?")
_MOST_LINES_BETWEEN = 4


def as_lines(items: Iterable[Item]) -> list[Line]:
    placed = _with_captions_first(_joined(items))
    return [line for item in placed for line in (item.lines() if isinstance(item, Table) else [item])]


def _joined(items: Iterable[Item]) -> list[Item]:
    joined: list[Item] = []
    last: Table | None = None
    between: list[Line] = []
    for item in items:
        if isinstance(item, Line):
            between.append(item)
        elif last and _is_page_break(between) and last.take_over(item):
            del joined[len(joined) - len(between) :]
            joined += [line for line in between if not says_continued(line.text)]
            between = []
            continue
        else:
            last, between = item, []
        joined.append(item)
    return joined


def _is_page_break(lines: Sequence[Line]) -> bool:
    """Nothing, a line such as 续表, or a page number with the running header beside it."""
    others = [line for line in lines if not says_continued(line.text)]
    is_text = any(line.paragraph.level is not None or _is_caption(line) or "。" in line.text for line in others)
    has_number = any(_PAGE_NUMBER.fullmatch(line.text) for line in others)
    return not others or (has_number and not is_text and len(others) <= _MOST_LINES_BETWEEN)


def _is_caption(item: Item) -> bool:
    return isinstance(item, Line) and caption_start(item.text) is not None


def _with_captions_first(items: list[Item]) -> list[Item]:
    """Where tables and captions take turns, the captions are below if a table comes first and a caption last."""
    turns: list[list[int]] = [[]]
    for index, item in enumerate(items):
        run = turns[-1]
        if isinstance(item, Table) or _is_caption(item):
            if run and isinstance(item, Table) == isinstance(items[run[-1]], Table):
                turns.append([])
            turns[-1].append(index)
        elif run and not is_remark(item.text):
            turns.append([])
    for run in turns:
        if len(run) % 2 == 0 and run and isinstance(items[run[0]], Table):
            for table, caption in zip(run[::2], run[1::2], strict=True):
                items[table : caption + 1] = [items[caption], *items[table:caption]]
    return items
