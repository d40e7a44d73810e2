"""Markdown. The document's text is the file itself, so every piece of prose is traced back to it."""

import html
import re
from collections.abc import Iterator
from dataclasses import replace

from markdown_it import MarkdownIt
from markdown_it.token import Token

from kgbuild.documents.decoding import decode
from kgbuild.documents.document import Cell, Document, Paragraph, Prose, Run
from kgbuild.documents.lines import Line, join_lines

# Indented code is off because Chinese paragraphs are indented; text_join would hide where escapes stood.
_PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"]).disable(["code", "text_join"])
_FRONT_MATTER = re.compile(r"---[ \t]*[\r\n]+[\w-]+:.*?[\r\n]---[ \t]*(?=[\r\n]|\Z)", re.DOTALL)
_LINK_TARGET = re.compile(r"\](?:\((?:[^()]|\([^()]*\))*\)|\[[^\]]*\])?|>")
# CommonMark leaves the stars of **治疗：**口服 alone, as there is no space after the colon.
_LEFTOVER_MARKUP = re.compile(r"[*_]{2,}|(?<=[一-鿿])[*_]|[*_](?=[一-鿿])|\[\^[^\]\s]{1,20}\]:?|^\[[ xX]\] ")
_HEADING_WITHOUT_SPACE = re.compile(r"(#{1,6})(?=[一-鿿][^。，；]{0,40}$)")
_HTML_PART = re.compile(r"<!--.*?-->|<(script|style)\b.*?</\1>|</?(\w+)[^>]*>|(&#?\w+;)|([^<&\r\n]+|[<&])", re.DOTALL)
_HTML_BREAKS = {"p", "div", "br", "li", "tr", "h1", "h2", "h3", "h4", "h5", "h6"}


def read_markdown(data: bytes, encoding: str | None = None) -> Document:
    text = decode(data, encoding)
    return Document(text, join_lines(list(_Reader(text).lines())))


class _Reader:
    """markdown-it gives lines but no columns, so a cursor follows its tokens through the source."""

    def __init__(self, text: str) -> None:
        self._text = text.replace("\0", "\ufffd")
        self._line_starts = [0, *(end.end() for end in re.finditer(r"\r\n|\r|\n", text)), len(text)]
        self._cursor = self._limit = 0

    def lines(self) -> Iterator[Line]:
        front = _FRONT_MATTER.match(self._text)
        source = re.sub(r"[^\r\n]", " ", front[0]) + self._text[front.end() :] if front else self._text
        role = Paragraph(Prose([]))
        depth = row = column = 0
        number: list[Run] = []
        for token in _PARSER.parse(source):
            if token.map:
                self._cursor = max(self._cursor, self._line_starts[token.map[0]])
                self._limit = self._line_starts[token.map[1]]
            match token.type:
                case "heading_open":
                    role = replace(role, level=int(token.tag[1]))
                case "list_item_open" if token.info:
                    # Kept, as in plain text: numbered items are often headings in all but markup.
                    depth, number = depth + 1, self._find(token.info + token.markup)
                    number += [Run(self._cursor, self._cursor + 1, " ")]
                case "list_item_open":
                    depth += 1
                    role = replace(role, depth=depth)
                case "list_item_close":
                    depth, number, role = depth - 1, [], Paragraph(Prose([]))
                case "table_open":
                    row = -1
                case "tr_open":
                    row, column = row + 1, -1
                case "th_open" | "td_open":
                    column += 1
                    role = replace(role, cell=Cell(row, column))
                case "inline" | "html_block":
                    parts = self._inline(token) if token.type == "inline" else self._html()
                    parts[0][:0] = number
                    for index, runs in enumerate(parts):
                        paragraph = _paragraph(runs, role if index == 0 else replace(role, depth=0))
                        yield Line(paragraph, may_continue=index < len(parts) - 1 and not role.cell)
                    role, number = Paragraph(Prose([])), []

    def _find(self, written: str, shown: str | None = None) -> list[Run]:
        start = self._text.find(written, self._cursor, self._limit)
        if start < 0:
            # The parser changed something, such as a table's \|: follow it one character at a time.
            return [run for character in written for run in self._find(character)] if len(written) > 1 else []
        self._cursor = start + len(written)
        return [Run(start, self._cursor, written if shown is None else shown)]

    def _inline(self, token: Token) -> list[list[Run]]:
        lines: list[list[Run]] = [[]]
        struck = False
        for child in token.children or []:
            match child.type:
                case "text" | "code_inline" | "text_special":
                    special = child.type == "text_special"
                    runs = self._find(child.markup, child.content) if special else self._find(child.content)
                    lines[-1] += [] if struck else runs
                case "s_open" | "s_close":
                    struck = child.type == "s_open"
                case "softbreak" | "hardbreak":
                    lines.append([])
                case "html_inline":
                    self._find(child.content)
                    if child.content.lower().startswith("<br"):
                        lines.append([])
                case "link_close" | "image":
                    if target := _LINK_TARGET.search(self._text, self._cursor, self._limit):
                        self._cursor = target.end()
        return lines

    def _html(self) -> list[list[Run]]:
        lines: list[list[Run]] = [[]]
        for part in _HTML_PART.finditer(self._text, self._cursor, self._limit):
            tag = (part[2] or "").lower()
            if part[3] or part[4]:
                lines[-1].append(Run(*part.span(), html.unescape(part[0])))
            elif tag in ("td", "th"):
                lines[-1].append(Run(*part.span(), " "))
            elif tag in _HTML_BREAKS:
                lines += [[], []]
        return lines


def _paragraph(runs: list[Run], role: Paragraph) -> Paragraph:
    prose = Prose(runs).without(_LEFTOVER_MARKUP)
    hashes = _HEADING_WITHOUT_SPACE.match(prose.text)
    if hashes and prose.runs[0].is_verbatim:  # Not an escaped #.
        return Paragraph(prose.cut(hashes.end(), len(prose.text)), level=len(hashes[1]))
    return replace(role, prose=prose)
