"""The sentence that leads into a list. It heads the list, as it often says what the items are: 下列药物应当避免。"""

import re

from kgbuild.core.statements import Range
from kgbuild.documents.document import Paragraph
from kgbuild.documents.outline.heading_words import heading_words
from kgbuild.documents.outline.headings import LONGEST_TITLE, PLAIN, Heading
from kgbuild.documents.outline.numbering import read_marker
from kgbuild.text.spelling import folded

_LAST_SENTENCE = re.compile(r"(?:^|(?<=[。;!?]))[\s】〗:]*([^。;!?]+?)\s*([:。.]?)$")
_LIST_STYLES = ("(一)", "1.", "1", "(1)", "1)")


def lead_in(
    paragraph: Paragraph, own: Heading | None, following: Paragraph, its_heading: Heading | None
) -> Range | None:
    """The paragraph's last sentence, after any title of its own, if it leads into the `following` paragraph."""
    text = paragraph.prose.text
    start = own.end if own else 0
    opens_list = _opens_list(paragraph, following)
    if paragraph.cell or not (opens_list or text.endswith((":", "："))) or (its_heading and its_heading.level < PLAIN):
        return None
    tail = max(start, len(text) - 2 * LONGEST_TITLE)
    if not (last := _LAST_SENTENCE.search(folded(text[tail:]))) or not last[1].strip("】〗: "):
        return None
    first, end = tail + last.start(1), tail + last.end(1)
    is_all_of_an_item = tail + last.start() == start and own is not None and own.start == own.end
    if last[2] != ":" and not is_all_of_an_item and not heading_words().leads_in(last[1]):
        return None
    if end - first > LONGEST_TITLE:
        first = text.find("，", end - LONGEST_TITLE, end - 1) + 1 or end - LONGEST_TITLE
    return first, end


def _opens_list(paragraph: Paragraph, following: Paragraph) -> bool:
    if following.depth > paragraph.depth:
        return True
    marker = read_marker(following.prose.text)
    return following.prose.text.startswith("①") or bool(
        marker and marker.numbers == (1,) and marker.style in _LIST_STYLES
    )
