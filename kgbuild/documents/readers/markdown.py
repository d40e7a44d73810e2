"""Markdown. The document's text is the file itself, so every piece of prose is traced back to it."""

import re
from collections.abc import Sequence
from dataclasses import replace

from markdown_it import MarkdownIt
from markdown_it.token import Token

from kgbuild.core.errors import UnreadableFile
from kgbuild.documents.document import Document, Run
from kgbuild.documents.readers.decoding import decode
from kgbuild.documents.readers.markdown_lines import LineWriter
from kgbuild.documents.readers.markdown_masks import Masked
from kgbuild.documents.readers.plain import from_lines
from kgbuild.documents.repair.trust import no_text

MAX_DEPTH = 50

# Indented code is off because Chinese paragraphs are indented; text_join would hide where escapes stood.
# The parser drops what lies deeper than maxNesting, and counts two levels for a list.
_PARSER = (
    MarkdownIt("commonmark", {"html": False, "maxNesting": 2 * MAX_DEPTH + 4})
    .enable(["table", "strikethrough"])
    .disable(["code", "text_join"])
)
_FRONT_MATTER = re.compile(r"---[ \t]*[\r\n]+[\w-]+:.*?[\r\n]---[ \t]*(?=[\r\n]|\Z)", re.DOTALL)
_TITLE = re.compile(r"""[\r\n]title:[ \t"']*([^\r\n]*[^\s"'])""")
_LINK_TARGET = re.compile(r"\](?:\((?:[^()]|\([^()]*\))*\)|\[[^\]]*\])?|>")
_CONTAINERS = ("list_item", "blockquote")


def read_markdown(data: bytes, encoding: str | None = None) -> Document:
    text = decode(data, encoding)
    front = _FRONT_MATTER.match(text)
    masked = Masked(re.sub(r"[^\r\n]", " ", front[0]) + text[front.end() :] if front else text)
    tokens = _PARSER.parse(masked.text)
    _check_depth(tokens)
    title = _TITLE.search(front[0]) if front else None
    document = from_lines(text, _Reader(masked).written(tokens).finished(), title[1] if title else "")
    if text.strip() and not document.paragraphs:
        raise no_text("pictures, code, comments and struck-out text")
    n_fenced = sum(token.type == "fence" and bool(re.search("[一-鿿][，。]", token.content)) for token in tokens)
    warnings = [f"code blocks with Chinese sentences in them, which were left out: {n_fenced}"] if n_fenced else []
    return replace(document, warnings=document.warnings + warnings)


def _check_depth(tokens: Sequence[Token]) -> None:
    depth = 0
    for token in tokens:
        depth += token.nesting if token.type.startswith(_CONTAINERS) else 0
        if depth > MAX_DEPTH:
            raise UnreadableFile(f"its lists or quotations are nested past the limit of {MAX_DEPTH} levels")


class _Reader:
    """markdown-it gives lines but no columns, so a cursor follows its tokens through the source."""

    def __init__(self, masked: Masked) -> None:
        self._text = text = masked.text
        self._line_starts = [0, *(end.end() for end in re.finditer(r"\r\n|\r|\n", text)), len(text)]
        self._cursor = self._limit = 0
        self._writer = LineWriter(masked.meanings)

    def written(self, tokens: Sequence[Token]) -> LineWriter:
        writer, depth = self._writer, 0
        for token in tokens:
            if token.map:
                self._cursor = max(self._cursor, self._line_starts[token.map[0]])
                self._limit = self._line_starts[token.map[1]]
            match token.type:
                case "heading_open":
                    writer.open_heading(int(token.tag[1]))
                case "list_item_open" if token.info:
                    # Kept, as in plain text: numbered items are often headings in all but markup.
                    depth += 1
                    writer.write([*self._find(token.info + token.markup), Run(self._cursor, self._cursor + 1, " ")])
                case "list_item_open":
                    writer.depth = depth = depth + 1
                case "list_item_close":
                    depth -= 1
                    writer.end_block()
                case "table_open" | "tr_open" | "th_open" | "td_open":
                    writer.layout.open(token.tag, {})
                case "table_close":
                    writer.layout.close(token.tag)
                case "inline":
                    self._inline(token)
                    writer.end_block()
        return writer

    def _find(self, written: str, shown: str | None = None) -> list[Run]:
        start = self._text.find(written, self._cursor, self._limit)
        if start < 0:
            # The parser changed something, such as a table's \|: follow it in smaller parts.
            parts = re.findall("\ufdd0\ufdd1*|.", written)
            return [run for part in parts for run in self._find(part)] if len(parts) > 1 else []
        self._cursor = start + len(written)
        return [Run(start, self._cursor, written if shown is None else shown)]

    def _inline(self, token: Token) -> None:
        for child in token.children or []:
            match child.type:
                case "text" | "code_inline":
                    self._writer.write(self._find(child.content))
                case "text_special":
                    self._writer.write(self._find(child.markup, child.content))
                case "s_open" | "s_close":
                    self._writer.is_struck = child.type == "s_open"
                case "strong_open" | "strong_close":
                    self._writer.is_bold = child.type == "strong_open"
                case "softbreak" | "hardbreak":
                    self._writer.end_line(may_continue=True, is_soft=child.type == "softbreak")
                case "link_close" | "image":
                    if target := _LINK_TARGET.search(self._text, self._cursor, self._limit):
                        self._cursor = target.end()
