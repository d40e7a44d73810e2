"""The examples of the manual.

A `text` block after a Python or Cypher block shows what that gives. A block opened with ```markdown title="a.md" is a
file, and `console` blocks that name it are run. In what is shown, … stands for the rest of a value, or for any lines.
"""

import re
from itertools import pairwise
from typing import NamedTuple

from markdown_it import MarkdownIt

from tests.helpers import REPOSITORY

PAGES = sorted([*REPOSITORY.glob("*.md"), *REPOSITORY.glob("docs/*.md"), *REPOSITORY.glob("models/*/*.md")])


class Block(NamedTuple):
    language: str
    title: str
    text: str


def fenced_blocks(page):
    fences = [token for token in MarkdownIt().parse(page.read_text(encoding="utf-8")) if token.type == "fence"]
    return [
        Block(token.info.partition(" ")[0], "".join(re.findall('title="(.*)"', token.info)), token.content)
        for token in fences
    ]


def examples(page, language):
    """Each example's code, and what the page says that it gives."""
    return [
        (block.text, following.text if following.language == "text" and not following.title else "")
        for block, following in pairwise([*fenced_blocks(page), Block("", "", "")])
        if block.language == language
    ]


def shows(shown, printed):
    lines = (
        r"(?:.*\n)*" if line == "…" else ".*".join(map(re.escape, line.split("…"))) + "\n"
        for line in shown.splitlines()
    )
    return bool(re.fullmatch("".join(lines), "".join(f"{line.rstrip()}\n" for line in printed.splitlines())))
