"""Whether a heading names a subject, such as a disease, that the text under it is about."""

import re
from typing import NamedTuple

from kgbuild.core.schema import Schema
from kgbuild.documents.heading_words import heading_words
from kgbuild.model.candidates import Mention
from kgbuild.model.encoded import Encoded
from kgbuild.model.inference import Model

_CONJUNCTION = re.compile("[与和及或、]")
_WHOLE_TITLE_SCORE, _PART_OF_TITLE_SCORE = 0.6, 0.5
_DENIED = re.compile("(无|非|没有|不伴)$")


class Naming(NamedTuple):
    subject: Mention | None
    """With offsets into the title."""
    decisive: bool
    """True if the heading replaces the topic above it: 肺炎的治疗 does, 合并肺炎的患者 does not."""


def naming_by_words(title: str, schema: Schema) -> Naming | None:
    """None if the words leave it open. Most headings need no model."""
    words = heading_words()
    core = words.core(title)
    start = words.name_start(core)
    if start == len(core):
        return Naming(None, False)
    if words.is_phrase(core) or words.name_type not in schema.subject_types or not words.ends_like_a_name(core):
        return None
    if _CONJUNCTION.search(core):
        return Naming(None, True)  # Two diseases: which of them a drug below is for cannot be told.
    return Naming(Mention(start, len(core), title[start : len(core)], (words.name_type,)), True)


def naming_by_model(title: Encoded, model: Model) -> Naming:
    words = heading_words()
    core = words.core(title.text)
    found = [
        mention._replace(types=mention.types[:1])
        for mention in model.find_mentions([title])[0]
        if mention.types[0] in model.schema.subject_types
    ]
    for mention in [] if words.is_phrase(core) else found:
        if (mention.start, mention.end) == (words.name_start(core), len(core)) and mention.score >= _WHOLE_TITLE_SCORE:
            # Letters alone are as often a regimen as a disease.
            return Naming(mention._replace(score=1.0), not core.isascii())
    clear = [m for m in found if m.score >= _PART_OF_TITLE_SCORE and not _DENIED.search(title.text, 0, m.start)]
    best = max(clear, key=lambda mention: mention.score, default=None)
    is_alone = best and all(other.start < best.end and best.start < other.end for other in clear)
    return Naming(best if is_alone else None, False)
