"""What a heading's words say about it, from `pipelines/cues/headings.yaml`."""

import re
from functools import cache, cached_property
from pathlib import Path

from kgbuild.core.files import bundled
from kgbuild.core.settings import Patterns, Settings, any_of, read_settings
from kgbuild.text.spelling import folded

_LINKING = r"[的与和及、/\s:]"
_BRACKETED = r"\([^()]*\)"


def heading_words_file() -> Path:
    return bundled("pipelines/cues") / "headings.yaml"


class HeadingWords(Settings):
    aspects: Patterns
    drug_aspects: Patterns
    asides: Patterns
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

    def ends_like_a_name(self, core: str) -> bool:
        return bool(self._patterns["name_endings"].search(core))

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
