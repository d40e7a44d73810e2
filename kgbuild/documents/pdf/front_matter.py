"""What opens an article but heads none of it: the journal's section, the authors, the abstract, the key words."""

import re
from collections.abc import Sequence

from kgbuild.documents.pdf.paragraphs import Passage
from kgbuild.documents.pdf.sheet import BodyType

_ABSTRACT = re.compile(r"[【\[]?(?:[摘提]\s*要|关\s*键\s*词|(?i:abstract|summary|key\s*words))(?:[】\]:：\s]|$)")
_JOURNAL_SECTION = re.compile(r"[·•∙].{2,9}|.{2,9}[·•∙]|(?:指南|共识|标准|规范|论著|综述)(?:与..)?")
_AUTHORS = re.compile(r"[^，。]*(?:学会|分会|学组|协会|委员会|医院|大学|办公室|协作组|专家组)")


def set_front_matter_aside(passages: Sequence[Passage], body: BodyType) -> None:
    opening = [passage for passage in passages if passage.first.page == passages[0].first.page]
    abstract = next((index for index, passage in enumerate(opening) if _ABSTRACT.match(passage.text)), 0)
    title = max(opening[:abstract], key=lambda passage: passage.first.line.size, default=None)
    for index, passage in enumerate(opening):
        is_byline = index < abstract and passage is not title
        is_credit = _AUTHORS.fullmatch(passage.text) and not body.is_large(passage.first.line)
        if is_byline or is_credit or _JOURNAL_SECTION.fullmatch(passage.text):
            passage.is_aside = True
    for passage in passages:
        passage.is_aside = passage.is_aside or bool(_ABSTRACT.match(passage.text))
