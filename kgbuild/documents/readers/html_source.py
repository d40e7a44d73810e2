"""What must be settled before a page is parsed: its encoding, its depth, and tags that are never closed."""

import re
from collections import Counter

from kgbuild.core.errors import UnreadableFile
from kgbuild.documents.readers.decoding import decode

MAX_OPEN_TAGS = 10_000

_DECLARED = re.compile(rb"(?i)<meta[^<>]{0,200}charset\s*=\s*[\"']?(gb2312|gbk|gb18030|big5)")
_TAG = re.compile(r"<(/?)([a-zA-Z][\w:-]*)[^<>]*(>?)")
_NEED_NO_END = {
    *("area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "param", "source", "track", "wbr"),
    *("p", "li", "dt", "dd", "tr", "td", "th", "thead", "tbody", "tfoot", "option", "colgroup", "rt", "rp"),
}
# Left open, these would hide the rest of the page. The first kind is plainly not meant to; the second may be.
_FURNITURE = {"title", "textarea", "iframe", "noscript", "select", "button", "nav", "footer", "header", "svg", "sup"}
_HIDING = {"script", "style", "template", "s", "del", "strike"}
_FORMATTING = {"a", "b", "big", "code", "em", "font", "i", "nobr", "s", "small", "strike", "strong", "tt", "u"}
_MOST_REOPENED = 12


def page_source(data: bytes, encoding: str | None) -> tuple[str, list[str]]:
    """The page's text for the parser, and warnings."""
    declared = _DECLARED.search(data, 0, 4096)
    return prepared(decode(data, declared[1].decode() if declared and not encoding else encoding))


def prepared(source: str) -> tuple[str, list[str]]:
    """As `page_source`, for a page that is text already."""
    closed, end, rest = source.rpartition("-->")
    source = closed + end + rest.replace("<!--", "")
    last_ends = _last_ends(source)
    unclosed: set[str] = set()

    def kept(tag: re.Match[str]) -> str:
        name = tag[2].lower()
        if tag[1] or not tag[3] or name not in _FURNITURE | _HIDING:
            return tag[0]
        is_unclosed = last_ends.get(name, 0) <= tag.start()
        if tag[0].endswith("/>") or (is_unclosed and name in _FURNITURE):
            return "<br>" if name == "title" else ""
        if is_unclosed:
            unclosed.add(name)
        return tag[0]

    source = _with_few_reopened(_TAG.sub(kept, source))
    return source, [f"a <{name}> is never closed, so text after it was left out" for name in sorted(unclosed)]


def _with_few_reopened(source: str) -> str:
    """The parser opens every unclosed <font> or <b> again in each paragraph, which is quadratic, but no <span>."""
    renamed: dict[str, list[bool]] = {name: [] for name in _FORMATTING}
    n_kept = 0

    def limited(tag: re.Match[str]) -> str:
        nonlocal n_kept
        name = tag[2].lower()
        if name not in _FORMATTING or not tag[3] or (tag[1] and not renamed[name]):
            return tag[0]
        if not tag[1]:
            renamed[name].append(n_kept >= _MOST_REOPENED)
        if not (renamed[name].pop() if tag[1] else renamed[name][-1]):
            n_kept += -1 if tag[1] else 1
            return tag[0]
        return "</span>" if tag[1] else f"<span{' hidden' * (name in _HIDING)}{tag[0][1 + len(name) :]}"

    return _TAG.sub(limited, source)


def _last_ends(source: str) -> dict[str, int]:
    """Where each kind of tag is last closed. The parser's time grows with the square of the depth, hence the limit."""
    last_ends: dict[str, int] = {}
    opened, n_open = Counter[str](), 0
    for tag in _TAG.finditer(source):
        name = tag[2].lower()
        if tag[1]:
            last_ends[name] = tag.start()
        if name not in _NEED_NO_END and tag[3] and (opened[name] or not tag[1]):
            step = -1 if tag[1] else 1
            opened[name] += step
            n_open += step
        if n_open > MAX_OPEN_TAGS:
            raise UnreadableFile(f"its tags are nested past the limit of {MAX_OPEN_TAGS:,} that are open at once")
    return last_ends
