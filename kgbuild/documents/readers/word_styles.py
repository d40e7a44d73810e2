"""Word's formatting, which an element has of its own or from a chain of styles."""

import re
from collections.abc import Sequence

from lxml.etree import _Element as Element

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_BODY_TEXT_LEVEL = 9
_CONTENTS = re.compile(r"toc |目录 ?\d|wpsoffice手动目录")


def value(element: Element, *path: str) -> str | None:
    """None if there is no such element, and empty if it has no value."""
    for step in path:
        element = next(element.iterchildren(W + step), None)
        if element is None:
            return None
    return str(element.get(W + "val", ""))


def number(written: str | None, default: int = 0) -> int:
    return int(written) if written and re.fullmatch("-?[0-9]{1,9}", written) else default


def setting(owners: Sequence[Element], *path: str) -> str | None:
    """From the first of the owners that has it."""
    return next((found for owner in owners if (found := value(owner, *path)) is not None), None)


def is_on(switch: str | None) -> bool:
    return switch not in (None, "0", "false", "off")


class Styles:
    def __init__(self, part: Element) -> None:
        self._styles = {style.get(W + "styleId"): style for style in part.iterchildren(W + "style")}

    def chain(self, style_id: str | None) -> list[Element]:
        """The style, and those that it is based on."""
        chain: list[Element] = []
        while style_id and (style := self._styles.get(style_id)) is not None and style not in chain:
            chain.append(style)
            style_id = value(style, "basedOn")
        return chain


def is_contents_entry(styles: Sequence[Element]) -> bool:
    return any(_CONTENTS.match(_name(style)) for style in styles)


def heading_level(paragraph: Element, styles: Sequence[Element]) -> int | None:
    for owner in (paragraph, *styles):
        outline_level = number(value(owner, "pPr", "outlineLvl"), -1)
        if 0 <= outline_level < _BODY_TEXT_LEVEL:
            return outline_level + 1
        if match := re.fullmatch(r"(?:heading|标题) ?(\d)|title|标题", _name(owner)):
            return int(match[1] or 0)
        # A style for body text is often made from a heading's. WPS writes this level on headings themselves too.
        if outline_level == _BODY_TEXT_LEVEL and owner is not paragraph:
            return None
    return None


def _name(style: Element) -> str:
    return (value(style, "name") or "").lower()
