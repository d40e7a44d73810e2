"""A form that was filled in says only what is ticked: 症状：☑发热 □咯血 is read as 症状：发热."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from kgbuild.documents.document import Paragraph

EMPTY_BOX, TICKED_BOX = "☐", "☑"

_TICKED = r"[☑✅]\ufe0f?|[□☐] ?[√✓✔]|[√✓✔][□☐]"
# A square or a tick alone is a bullet, unless its line has an empty box too.
_BOX = re.compile(rf"(?P<ticked>{_TICKED})|(?P<crossed>[☒⊠])|(?P<empty>[□☐⬜])|[■√✓✔]")
_LONE_BOX = re.compile(r"^[□☐⬜]\s*+(?=.)")
_NEXT_LABEL = re.compile(r"[。；;]|\s+(?=[^\s：:]{1,12}[：:])")
_OPTION_BEFORE = re.compile(r"[^\s：:。；;、，]*\s*$")
_SEPARATORS = " \u3000\xa0\t、，,/"


def with_ticked_only(paragraphs: Sequence[Paragraph]) -> list[Paragraph]:
    """Where nothing is ticked, the boxes are the bullets of a list of things to do, and all of it stays."""
    boxes = [_boxes(own.prose.text) for own in paragraphs]
    kinds = {box.lastgroup for own in boxes for box in own}
    if kinds <= {"empty"}:
        return [
            replace(own, prose=own.prose.without(_LONE_BOX)) if len(found) == 1 else own
            for own, found in zip(paragraphs, boxes, strict=True)
        ]
    # Word ticks a box with a cross. Beside real ticks, a cross says no.
    unticked = ("empty", "crossed") if "ticked" in kinds else ("empty",)
    if kinds.isdisjoint(unticked):
        return list(paragraphs)
    edited = (
        replace(own, prose=own.prose.edited(_edits(own.prose.text, found, unticked)).stripped()) if found else own
        for own, found in zip(paragraphs, boxes, strict=True)
    )
    return [own for own in edited if own.prose.text]


def has_box(text: str) -> bool:
    return bool(_boxes(text))


def _boxes(text: str) -> list[re.Match[str]]:
    found = list(_BOX.finditer(text))
    return found if any(box.lastgroup == "empty" for box in found) else [box for box in found if box.lastgroup]


def _edits(text: str, boxes: Sequence[re.Match[str]], unticked: Sequence[str]) -> Iterator[tuple[int, int, str]]:
    """Each option goes, or loses its box. Those that stay are parted by 、."""
    done, is_in_list = 0, False
    for box, (start, end) in zip(boxes, _options(text, boxes), strict=True):
        if text[done:start].strip(_SEPARATORS):
            done, is_in_list = start, False
        if box.lastgroup in unticked:
            yield done, max(end, box.end()), ""
        else:
            words = (box.end(), end) if start == box.start() else (start, box.start())
            yield from [(done, words[0], "、" * is_in_list)] if done < words[0] else []
            yield from [(words[1], end, "")] if words[1] < end else []
            is_in_list = True
        done = end


def _options(text: str, boxes: Sequence[re.Match[str]]) -> Iterator[tuple[int, int]]:
    """The range of each box with its words, which follow it unless the line ends in a box."""
    follows_words = not re.search(r"\w", text[boxes[-1].end() :])
    for index, box in enumerate(boxes):
        if follows_words:
            earliest = max(boxes[index - 1].end() if index else 0, box.start() - 60)
            words = _OPTION_BEFORE.search(text, earliest, box.start())
            yield words.start() if words else box.start(), box.end()
        else:
            limit = boxes[index + 1].start() if index + 1 < len(boxes) else len(text)
            first = limit - len(text[box.end() : limit].lstrip())
            label = _NEXT_LABEL.search(text, first, limit)
            yield box.start(), box.end() + len(text[box.end() : label.start() if label else limit].rstrip(_SEPARATORS))
