"""HTML: the text that a reader of the page would see, less its navigation."""

import re
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

from kgbuild.documents.document import Document, Paragraph, TextBuilder
from kgbuild.documents.outline.arrangement import arranged
from kgbuild.documents.readers.html_layout import BLOCKS, HEADINGS, Attributes, Layout, is_hidden
from kgbuild.documents.readers.html_source import page_source
from kgbuild.documents.repair.check_boxes import EMPTY_BOX, TICKED_BOX
from kgbuild.documents.repair.lines import Line, join_lines
from kgbuild.documents.repair.superscripts import Span, joined
from kgbuild.documents.repair.symbol_fonts import in_font
from kgbuild.documents.repair.trust import no_text

_UNSEEN = {
    *("head", "title", "script", "style", "template", "noscript", "iframe", "noframes", "svg", "rt", "rp"),
    *("nav", "footer", "select", "button"),
}
_WRAP_IN_CHINESE = re.compile(r"(?<=[^\x00-\x7f]) ?\n ?| ?\n ?(?=[^\x00-\x7f])")
_RAISING_STYLE = re.compile(r"(?i)vertical-align\s*:\s*super")
_FONT_STYLE = re.compile(r"(?i)(?<![\w-])font-family\s*:\s*[\"']?([^;,\"']+)")
_BOLD_STYLE = re.compile(r"(?i)font-weight\s*:\s*(?:bold|[6-9]00)")
_SITE = re.compile(r"[_|｜]|\s[-–—]\s|--|(?<=[一-鿿])-(?=[一-鿿]+$)")
"""What parts a page's title from the name of its site."""
_ICON = re.compile(r"\s*[\ue000-\uefff\uf100-\uf8ff]\s*")


class _Form(NamedTuple):
    """What text takes from the elements around it."""

    is_raised: bool = False
    is_preformatted: bool = False
    font: str = ""
    is_bold: bool = False

    def inside(self, tag: str, attributes: Attributes) -> "_Form":
        style = attributes.get("style") or ""
        family = _FONT_STYLE.search(style)
        return _Form(
            tag == "sup" or bool(_RAISING_STYLE.search(style)) or (self.is_raised and tag not in BLOCKS),
            self.is_preformatted or tag == "pre",
            family[1] if family else attributes.get("face") or self.font,
            self.is_bold or tag in ("b", "strong") or bool(_BOLD_STYLE.search(style)),
        )


def read_html(data: bytes, encoding: str | None = None) -> Document:
    source, warnings = page_source(data, encoding)
    document, title = parse_html(source, warnings)
    if source.strip() and not document.paragraphs:
        raise no_text("pictures, scripts, navigation and hidden text")
    return arranged(document, title)


def parse_html(source: str, warnings: list[str]) -> tuple[Document, str]:
    """The page, and the title that it gives itself. `source` is as `page_source` gives it."""
    page = _Page()
    tree = LexborHTMLParser(source)
    # A stack and no recursion, as tags that are never closed nest thousands deep. A name stands for an end tag.
    pending: list[tuple[LexborNode | str, _Form]] = [(tree.root, _Form())] if tree.root else []
    while pending:
        node, form = pending.pop()
        if isinstance(node, str):
            page.close(node)
        elif node.is_text_node:
            page.write(node.text_content or "", form)
        elif node.is_element_node:
            tag, attributes = node.tag or "", node.attributes
            if not _is_unseen(node, tag, attributes):
                page.open(tag, attributes)
                inner = form.inside(tag, attributes)
                pending += [(tag, form), *((child, inner) for child in reversed(list(node.iter(include_text=True))))]
            elif tag in ("td", "th") and "none" not in (attributes.get("style") or "") and "hidden" not in attributes:
                page.open(tag, attributes)  # A struck-out cell still takes up its column.
                page.close(tag)
    page.end_line()
    paragraphs = join_lines(page.layout.finished())
    title = tree.css_first("title")
    stated = _SITE.split(title.text(), maxsplit=1)[0] if title else ""
    return Document(page.text.text, paragraphs, warnings=warnings), stated


def _is_unseen(node: LexborNode, tag: str, attributes: Attributes) -> bool:
    if tag in ("html", "body"):  # Pages hide themselves until a script has run.
        return False
    is_banner = tag == "header" and node.css_first(",".join(HEADINGS)) is None and "。" not in node.text()
    is_icon = "icon" in (attributes.get("class") or "") and bool(_ICON.fullmatch(node.text(deep=False)))
    return (
        tag in _UNSEEN or is_banner or is_icon or is_hidden(tag, attributes) or attributes.get("role") == "navigation"
    )


class _Page:
    def __init__(self) -> None:
        self.text, self.layout = TextBuilder(), Layout()
        self._pending: list[Span] = []
        self._is_bold = True

    def open(self, tag: str, attributes: Attributes) -> None:
        if tag in BLOCKS or tag == "br":
            self.end_line(may_continue=tag == "br")
            self.layout.open(tag, attributes)
        elif tag == "input" and (attributes.get("type") or "").lower() in ("checkbox", "radio"):
            self._pending.append(Span(TICKED_BOX if "checked" in attributes else EMPTY_BOX))

    def close(self, tag: str) -> None:
        if tag in BLOCKS:
            self.end_line()
            self.layout.close(tag)

    def write(self, text: str, form: _Form) -> None:
        for index, line in enumerate(text.split("\n") if form.is_preformatted else [text]):
            if index:
                self.end_line(may_continue=True)
            self._pending.append(Span(in_font(line, form.font), form.is_raised))
            self._is_bold &= form.is_bold or not any(map(str.isalpha, line))

    def end_line(self, may_continue: bool = False) -> None:
        spaced = re.sub(r"[ \t\r\n]+", lambda gap: "\n" if "\n" in gap[0] else " ", joined(self._pending))
        shown = _WRAP_IN_CHINESE.sub("", spaced).replace("\n", " ").strip()
        if shown:
            self.layout.add(Line(Paragraph(self.text.add(shown), is_bold=self._is_bold), may_continue))
        self._pending, self._is_bold = [], True
