"""The parts of a Markdown file that the parser would misread or be slow on, masked before it sees them.

A mask is as long as what it covers, so offsets hold. It covers an HTML tag or comment, a formula, or a * or ~~ that
is arithmetic and no markup.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from kgbuild.documents.readers.html_layout import BLOCKS, STRUCK
from kgbuild.documents.repair.formulas import formula_text
from kgbuild.documents.repair.superscripts import raised

# Noncharacters, which Unicode keeps for a program's own use.
_FIRST, _REST = "\ufdd0", "\ufdd1"
MASK = re.compile(f"{_FIRST}{_REST}*")

_TAGS = {
    *BLOCKS,
    *STRUCK,
    *("a", "b", "i", "u", "em", "strong", "span", "font", "sup", "sub", "br", "img", "code", "kbd", "mark", "small"),
    *("big", "ins", "abbr", "cite", "q", "ruby", "rt", "rp", "html", "head", "meta", "link", "thead", "tbody", "tfoot"),
    *("col", "colgroup", "nav", "footer", "label", "input", "video", "audio", "source", "picture", "iframe", "o:p"),
}
_ATTRIBUTE = r"""\s+([\w:.-]+)(?:\s*=\s*(?:"([^"<]*)"|'([^'<]*)'|([^\s"'<>]+)))?"""
_MASKED = re.compile(
    rf"""(?P<bracketed>\\\((?:(?!\\[()])[^\r\n]){{1,300}}\\\)|\\\[(?:(?!\\[\[\]])[\s\S]){{1,1000}}\\\])
    |(?P<escape>\\[\\<$*~^])
    |(?P<raw><!--|<(?i:script|style)\b)
    |(?P<tag></?(?P<name>[a-zA-Z][a-zA-Z\d:]*)(?P<attributes>(?a:{_ATTRIBUTE})*)\s*/?>)
    |(?P<formula>\$\$[^$]{{1,1000}}\$\$|\$[^$\r\n]{{1,300}}\$)
    |(?P<power>(?<!\[)\^[\d+\-,\[\]\\]{{1,16}}\^)
    |(?P<index>(?<=[A-Za-z])~\d{{1,3}}~(?![~\d]))
    |(?P<star>(?<!\*)\*(?=[A-Za-z\d]))
    |(?P<tildes>~~+)
    |(?P<gap>(?:\r\n|\r(?!\n)|\n)[ \t]*[\r\n])""",
    re.VERBOSE,
)
_LATEX = re.compile(r"\\[A-Za-z%]|[_^]\{")
_QUANTITY = re.compile(
    r"(?:[\d一二两三四五六七八九十半]\s?(?:[A-Za-zμ/%℃°]{0,6}|[片粒袋支次天日周月年岁克]|毫[克升]|小时|分钟|个月))\s?$"
)
_NUMBER = re.compile(r" ?[\d一二两三四五六七八九十]")
_PADDING = re.compile(r" +(?=[^\x00-\x7f]| \S)")
_PARAGRAPH_END = re.compile(r"\n[ \t]*[\r\n]|\r[ \t]*\r")
_RAW_ENDS = {"<!--": re.compile("-->"), **{f"<{tag}": re.compile(f"(?i)</{tag}>") for tag in ("script", "style")}}


class Tag(NamedTuple):
    name: str
    is_end: bool
    attributes: dict[str, str]


class Masked:
    def __init__(self, text: str) -> None:
        self._source = text = re.sub(f"[\0{_FIRST}{_REST}]", "\ufffd", text)
        self._tags = _TAGS | {name.lower() for name in re.findall(r"</([a-zA-Z][a-zA-Z\d:]*)>", text)}
        """Not any word after a <, as in ALT<ULN."""
        self._has_bracketed_formulas = bool(re.search(r"\\\([^()\r\n]{0,40}?(?:\\[A-Za-z%]|[_^]\{)", text))
        self._found: dict[re.Pattern[str], int] = {}
        self.meanings: dict[int, str | Tag] = {}
        """By the start of its mask: the text to read, or the tag."""
        parts, done = [], 0
        for start, end, meaning in self._masks():
            start = max(start, done)
            parts += [text[done:start], _FIRST.ljust(end - start, _REST)]
            self.meanings[start], done = meaning, end
        self.text = "".join(parts) + text[done:]

    def _masks(self) -> Iterator[tuple[int, int, str | Tag]]:
        text, position, is_struck = self._source, 0, False
        while match := _MASKED.search(text, position):
            start, position = match.span()
            before, after = text[max(start - 10, 0) : start], text[position : position + 2]
            if match["raw"]:
                position = self._raw_end(match) or position
                yield start, position, ""
            elif match["tag"] and match["name"].lower() in self._tags:
                pairs = re.findall(_ATTRIBUTE, match["attributes"])
                attributes = {name.lower(): "".join(forms) for name, *forms in pairs}
                yield start, position, Tag(match["name"].lower(), match[0][1] == "/", attributes)
            elif (latex := self._formula(match, after)) is not None:
                # Converters pad a formula with blanks, which would part 维生素 from B12.
                lead, trail = re.search(r"[^\x00-\x7f]( *)$", before), _PADDING.match(text, position)
                position = trail.end() if trail else position
                yield start - (len(lead[1]) if lead else 0), position, formula_text(latex)
            elif match["formula"] or match["bracketed"]:
                position = start + 1
            elif match["power"] or match["index"]:
                inner = match[0][1:-1].replace("\\", "")
                yield start, position, raised(inner) if match["power"] else inner
            elif match["star"] and _multiplies(before, after):
                yield start, position, "*"
            elif match["tildes"] and not is_struck and _QUANTITY.search(before) and _NUMBER.match(after):
                yield start, position, match[0]
            elif match["tildes"] or match["gap"]:
                is_struck = bool(match["tildes"]) and not is_struck

    def _formula(self, match: re.Match[str], after: str) -> str | None:
        """Markdown also escapes plain brackets so, as in \\[3\\]."""
        if written := match["bracketed"]:
            is_plain_math = self._has_bracketed_formulas and written[1] == "(" and written.isascii()
            return written[2:-2] if is_plain_math or _LATEX.search(written, 2) else None
        return match[0].strip("$") if match["formula"] and _is_formula(match[0], after) else None

    def _raw_end(self, opening: re.Match[str]) -> int | None:
        """Where a comment or a script ends. One that opens inside a line must end inside its paragraph."""
        end = self._next(_RAW_ENDS[opening[0].lower()], opening.end())
        opens_line = re.search(r"(?:^|[\r\n]) {0,3}\Z", self._source[max(opening.start() - 4, 0) : opening.start()])
        limit = len(self._source) if opens_line else self._next(_PARAGRAPH_END, opening.end())
        return end if end <= min(limit, len(self._source)) else None

    def _next(self, pattern: re.Pattern[str], start: int) -> int:
        """The end of the next match, or past the text. Remembered, so that many openings cost one search."""
        if self._found.get(pattern, 0) <= start:
            match = pattern.search(self._source, start)
            self._found[pattern] = match.end() if match else len(self._source) + 1
        return self._found[pattern]


def _is_formula(written: str, after: str) -> bool:
    """Not the text between two prices."""
    if _LATEX.search(written):
        return True
    return not (
        re.search("[一-鿿，。|]", written) or written[1].isspace() or written[-2].isspace() or after[:1].isdigit()
    )


def _multiplies(before: str, after: str) -> bool:
    """As in 2*250mg, 2片*3次, ng*h and HLA-B*5801."""
    if re.search(r"[A-Za-z\d%)/]\Z", before):
        return True
    return bool(after[0].isdigit() and before[-1:].strip() and _QUANTITY.search(before))
