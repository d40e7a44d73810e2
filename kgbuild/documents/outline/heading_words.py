"""What a heading's words say about it, from `pipelines/cues/headings.yaml`."""

import re
from functools import cache, cached_property
from pathlib import Path

from kgbuild.core.files import bundled
from kgbuild.core.settings import Patterns, Settings, any_of, read_settings
from kgbuild.text.spelling import folded

_LINKING = r"[的与和及、/\s:]"
_BRACKETED = r"\([^()]*\)"
_EDITION = r"(?:[(\[][^()]{2,14}[)\]]|(?:19|20)\d\d\s*年?版?|第.{1,2}版)"


def heading_words_file() -> Path:
    return bundled("pipelines/cues") / "headings.yaml"


class HeadingWords(Settings):
    aspects: Patterns
    drug_aspects: Patterns
    asides: Patterns
    document_endings: Patterns
    editions: Patterns
    name_endings: Patterns
    lead_ins: Patterns
    lead_in_endings: Patterns

    @cached_property
    def _patterns(self) -> dict[str, re.Pattern[str]]:
        return {
            "last_word": re.compile(f"(?:{any_of(self.aspects)}|{_LINKING}|{_BRACKETED})$"),
            "name_endings": re.compile(f"{any_of(self.name_endings)}$"),
            "drug_aspects": re.compile(any_of(self.drug_aspects)),
            "asides": re.compile(rf"[【\[]?{any_of(self.asides)}[\da-z.-]*[】\]]?:?"),
            "documents": re.compile(rf"[^,]{{2}}{any_of(self.document_endings)}[》\s]*(?:{_EDITION}\s*)*$"),
            "edition": re.compile(rf"{any_of(self.document_endings)}((?:{any_of(self.editions)}|[\s()\[\]])++)$"),
            "opening_aspects": re.compile(
                rf"[^\W应可需是为不宜须将对有在]{{0,10}}?(?:[的与和及、]?{any_of(self.aspects)})+"
            ),
            "lead_ins": re.compile(any_of(self.lead_ins)),
            "lead_in_endings": re.compile(f"{any_of(self.lead_in_endings)}$|下列|如下|以下|下述"),
        }

    def core(self, title: str) -> str:
        """The title, folded, less the aspects and brackets that end it: 肺结核 of 肺结核的治疗（2020年版）."""
        core = folded(title)
        while last := self._patterns["last_word"].search(core):
            core = core[: last.start()]
        return core

    def is_aspect(self, title: str) -> bool:
        return not self.core(title)

    def names_a_disease(self, title: str) -> bool:
        return bool(self._patterns["name_endings"].search(self.core(title)))

    def names_a_document(self, line: str) -> bool:
        return bool(self._patterns["documents"].search(folded(line)))

    def without_edition(self, title: str) -> str:
        """高血压防治指南 of 高血压防治指南（2018年修订版）. Any other heading stays whole."""
        edition = self._patterns["edition"].search(folded(title))
        return title[: edition.start(1)] if edition else title

    def opening_aspect(self, text: str) -> str:
        """The title that a converter ran into its text, if it ends in an aspect: 急诊处理 of 急诊处理各级医院…"""
        title = self._patterns["opening_aspects"].match(folded(text[:30]))
        if not title or text[title.end() : title.end() + 1] in tuple("，、；的和及与时后前中应可需是为不"):
            return ""
        return re.sub("(?:下列|以下|如下|包括|首选|主要|常用|常见|一般|推荐|建议)+$", "", title[0])

    def is_drug_aspect(self, title: str) -> bool:
        return bool(self._patterns["drug_aspects"].search(folded(title).replace(" ", "")))

    def is_aside(self, line: str) -> bool:
        return bool(self._patterns["asides"].fullmatch(folded(line).replace(" ", "")))

    def leads_in(self, sentence: str) -> bool:
        return bool(self._patterns["lead_ins"].search(folded(sentence)))

    def ends_like_a_lead_in(self, line: str) -> bool:
        return bool(self._patterns["lead_in_endings"].search(folded(line)))


@cache
def heading_words() -> HeadingWords:
    return read_settings(heading_words_file(), HeadingWords)
