"""What a heading's words say about it, from `pipelines/cues/headings.yaml`."""

import re
from functools import cache, cached_property
from pathlib import Path

from kgbuild.core.settings import Patterns, Settings, any_of, bundled, read_settings
from kgbuild.text.spelling import folded

_LINKING = r"[的与和及、/\s:]"
_BRACKETED = r"\([^()]*\)"


def heading_words_file() -> Path:
    return bundled("pipelines/cues") / "headings.yaml"


class HeadingWords(Settings):
    aspects: Patterns
    openings: Patterns
    name_type: str
    name_endings: Patterns
    not_names: Patterns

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

    def is_aspect_word(self, word: str) -> bool:
        return bool(re.fullmatch(any_of(self.aspects), word))

    def name_start(self, core: str) -> int:
        return len(core) - len(re.sub(f"^{any_of(self.openings)}+", "", core))

    def is_phrase(self, core: str) -> bool:
        return bool(re.search(any_of(self.not_names), core))

    def ends_like_a_name(self, core: str) -> bool:
        return bool(re.search(f"{any_of(self.name_endings)}$", core))


@cache
def heading_words() -> HeadingWords:
    return read_settings(heading_words_file(), HeadingWords)
