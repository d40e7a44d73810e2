"""The text of one Word paragraph as it is printed, with tracked changes accepted."""

from collections.abc import Iterator, Sequence

from lxml.etree import _Element as Element

from kgbuild.documents.readers.word_styles import Styles, W, is_on, number, value
from kgbuild.documents.repair.check_boxes import EMPTY_BOX, TICKED_BOX
from kgbuild.documents.repair.superscripts import Span, joined
from kgbuild.documents.repair.symbol_fonts import in_font

_MATH = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
_ALTERNATIVES = "{http://schemas.openxmlformats.org/markup-compatibility/2006}AlternateContent"
_CHARACTERS = {W + "tab": "\u3000", W + "ptab": "\u3000", W + "br": "\n", W + "cr": "\n", W + "noBreakHyphen": "-"}
_NOT_PRINTED = {W + name for name in ("pPr", "rPr", "sdtPr", "moveFrom", "del", "rt")}
_RAISED_BY = 4
"""Half-points."""


def shown_children(element: Element) -> Iterator[Element]:
    """Not what is deleted, a control's prompt, a table of contents, or the copy of a shape for older programs."""
    if element.tag == _ALTERNATIVES:
        yield from [child for child in element if next(child.iter(W + "t"), None) is not None][:1]
    elif not (element.tag == W + "sdt" and _is_filler(element)):
        yield from (child for child in element if child.tag not in _NOT_PRINTED)


def _is_filler(control: Element) -> bool:
    is_contents = value(control, "sdtPr", "docPartObj", "docPartGallery") == "Table of Contents"
    return is_contents or is_on(value(control, "sdtPr", "showingPlcHdr"))


class ParagraphText:
    def __init__(self, paragraph: Element, own_styles: Sequence[Element], styles: Styles) -> None:
        self._styles, self._inherited = styles, _run_settings(own_styles)
        self._position = 0
        self.is_bold = True
        """Whether all its words are."""
        self.boxes: list[Element] = []
        """The text boxes that are anchored in it."""
        self.text = joined(self._spans(paragraph, Span(""), ""))

    def _spans(self, element: Element, form: Span, font: str) -> Iterator[Span]:
        for child in shown_children(element):
            if child.tag in (W + "t", _MATH + "t"):
                yield form._replace(text=in_font((child.text or "").replace("\n", " "), font))
            elif child.tag in _CHARACTERS:
                yield Span(_CHARACTERS[child.tag])
            elif child.tag == W + "sym":
                yield form._replace(text=in_font(chr(int(child.get(W + "char", "20"), 16)), child.get(W + "font", "")))
            elif child.tag == W + "checkBox":
                state = value(child, "checked")
                yield Span(TICKED_BOX if is_on(value(child, "default") if state is None else state) else EMPTY_BOX)
            elif child.tag == W + "txbxContent":
                self.boxes.append(child)
            elif child.tag == W + "r":
                yield from self._run(child)
            else:
                yield from [Span("/")] if child.tag == _MATH + "den" else []
                yield from self._spans(child, Span("", True) if child.tag == _MATH + "sup" else form, font)

    def _run(self, run: Element) -> Iterator[Span]:
        settings = self._inherited | _run_settings([run, *self._styles.chain(value(run, "rPr", "rStyle"))])

        def get(name: str, attribute: str = "val") -> str | None:
            return str(settings[W + name].get(W + attribute, "")) if W + name in settings else None

        if is_on(get("vanish")) or is_on(get("strike")) or is_on(get("dstrike")):
            return
        self.is_bold &= is_on(get("b")) or not any(map(str.isalpha, run.findtext(W + "t", "")))
        # Converters from PDF lift a smaller font off the line, and do not call it superscript.
        is_lifted = number(get("position")) - self._position >= _RAISED_BY and len(run.findtext(W + "t", "")) <= 8
        if not is_lifted:
            self._position = max(number(get("position")), 0)
        form = Span("", get("vertAlign") == "superscript" or is_lifted)
        yield from self._spans(run, form, get("rFonts", "ascii") or "")


def _run_settings(owners: Sequence[Element]) -> dict[str, Element]:
    """By tag. The first owner's count."""
    return {own.tag: own for owner in reversed(owners) for group in owner.iterchildren(W + "rPr") for own in group}
