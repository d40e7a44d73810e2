"""Which line ends inside a Markdown paragraph only wrap it.

By the standard all do. Yet people write a title or an item on a line of its own, with no blank line after it.
"""

import re
from dataclasses import replace

from kgbuild.documents.outline.heading_words import heading_words
from kgbuild.documents.outline.numbering import read_marker
from kgbuild.documents.repair.lines import Line

_SENTENCE_END = re.compile(r"[。！？；!?;][”’」』）)\"]*$")
_LABEL = re.compile(r"[^，。]{1,10}[：:]")
_READS_AS_A_SENTENCE = re.compile(
    "[，、。]|可[用以予见选有]|[首宜应]选|[禁慎忌]用|表现为|症状[为是有]|主要[为是有]|[常伴]有|包括"
)


def marked_where_wrapped(lines: list[Line]) -> list[Line]:
    """A short line goes on where it breaks off in a sentence that a later line finishes."""
    marked = list(lines)
    for index in range(len(lines) - 2, -1, -1):
        text, following = lines[index].text, lines[index + 1].text
        is_finished_later = _SENTENCE_END.search(following) or marked[index + 1].reaches_margin
        if is_finished_later and breaks_off(text, following):
            marked[index] = replace(lines[index], reaches_margin=True)
    return marked


def breaks_off(text: str, following: str) -> bool:
    """Whether a short line's words show that its sentence goes on in the following one."""
    if text[-1] in "：:；;" or _LABEL.match(following):
        return False
    marker = read_marker(text)
    if _READS_AS_A_SENTENCE.search(text, marker.length if marker else 0) or re.match(".?[，、。]", following):
        return True
    # A wrapped line is as long as the next. A title is seldom so, and then its words tell.
    if marker or len(text) < len(following) - 1:
        return False
    words = heading_words()
    return not (words.is_aspect(text[-30:]) or words.names_a_disease(text[-30:]))
