"""What opens an article but heads none of it: the journal's section, the authors, the abstract, the key words."""

import re
from collections.abc import Sequence

from kgbuild.documents.readers.pdf.layout.printed import PrintedParagraph
from kgbuild.documents.readers.pdf.layout.sheet import BodyType

_ABSTRACT = re.compile(r"[【\[]?(?:[摘提]\s*要|关\s*键\s*词|(?i:abstract|summary|key\s*words))(?:[】\]:：\s]|$)")
_JOURNAL_SECTION = re.compile(r"[·•∙].{2,9}|.{2,9}[·•∙]|(?:指南|共识|标准|规范|论著|综述)(?:与..)?")
_AUTHORS = re.compile(r"[^，。]*(?:学会|分会|学组|协会|委员会|医院|大学|办公室|协作组|专家组)")


def set_front_matter_aside(paragraphs: Sequence[PrintedParagraph], body: BodyType) -> None:
    opening = [paragraph for paragraph in paragraphs if paragraph.first.page == paragraphs[0].first.page]
    abstract = next((index for index, paragraph in enumerate(opening) if _ABSTRACT.match(paragraph.text)), 0)
    title = max(opening[:abstract], key=lambda paragraph: paragraph.first.line.size, default=None)
    for index, paragraph in enumerate(opening):
        is_byline = index < abstract and paragraph is not title
        is_credit = _AUTHORS.fullmatch(paragraph.text) and not body.is_large(paragraph.first.line)
        if is_byline or is_credit or _JOURNAL_SECTION.fullmatch(paragraph.text):
            paragraph.is_aside = True
    for paragraph in paragraphs:
        paragraph.is_aside = paragraph.is_aside or bool(_ABSTRACT.match(paragraph.text))
