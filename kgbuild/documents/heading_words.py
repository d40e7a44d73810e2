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
    name_endings: Patterns
    lead_ins: Patterns
    lead_in_endings: Patterns

    @cached_property
    def _last_word(self) -> re.Pattern[str]:
        return re.compile(f"(?:{any_of(self.aspects)}|{_LINKING}|{_BRACKETED})$")

    def core(self, title: str) -> str:
        """The title, folded, less the aspects and brackets that end it: 肺结核 of 肺结核的治疗（2020年版）."""
        core = folded(title)
        while last := self._last_word.search(core):
            core = core[: last.start()]
        return core

    def is_aspect(self, title: str) -> bool:
        return not self.core(title)

    def ends_like_a_name(self, core: str) -> bool:
        return bool(re.search(f"{any_of(self.name_endings)}$", core))

    def is_drug_aspect(self, title: str) -> bool:
        return bool(re.search(any_of(self.drug_aspects), folded(title).replace(" ", "")))

    def leads_in(self, sentence: str) -> bool:
        return bool(re.search(any_of(self.lead_ins), folded(sentence)))

    def ends_like_a_lead_in(self, line: str) -> bool:
        return bool(re.search(f"{any_of(self.lead_in_endings)}$|下列|如下|以下|下述", folded(line)))


@cache
def heading_words() -> HeadingWords:
    return read_settings(heading_words_file(), HeadingWords)
