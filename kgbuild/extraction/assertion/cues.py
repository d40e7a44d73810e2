"""The cue file, and finding its cues in a sentence."""

import re
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import model_validator

from kgbuild.core.settings import Patterns, Settings, any_of, locate_yaml, read_settings

# A pseudo-cue comes first, so that it wins over a cue with the same extent.
_KINDS = ("pseudo", "absent", "prohibited", "ineffective", "possible", "possible_after")
# Earlier cue files, and the spaCy pipelines that were saved with them, have these lists too. Their work is the model's.
_RETIRED = {
    "absent_after", "examples", "consequences", "fallbacks", "group_endings", "comorbid", "side_effects",
    "enquiries", "blames", "relatives", "back_to_patient", "family_headings", "family_predicates", "types_never_absent",
    "predicates_never_side_effects",
}  # fmt: skip
_NAMES_LABELS = re.compile("predicates|types")


class Cue(NamedTuple):
    start: int
    end: int
    kind: str


class Cues(Settings):
    """`pipelines/cues/assertion.yaml` explains each list."""

    pseudo: Patterns
    absent: Patterns
    prohibited: Patterns
    ineffective: Patterns
    possible: Patterns
    possible_after: Patterns
    terminators: Patterns
    absent_terminators: Patterns
    advice: Patterns
    condition_openings: Patterns
    condition_endings: Patterns
    patient_groups: Patterns
    manners: Patterns
    patients: Patterns
    purposes: Patterns
    fillers: Patterns
    prohibiting_headings: Patterns
    recommending_headings: Patterns
    recommendations: Patterns
    warning_predicates: list[str]
    drug_types: list[str]
    types_never_prohibited: list[str]
    predicates_never_denied: list[str]

    @model_validator(mode="before")
    @classmethod
    def _without_retired(cls, fields: Any) -> Any:
        return {name: fields[name] for name in fields.keys() - _RETIRED} if isinstance(fields, dict) else fields

    @cached_property
    def _each_cue(self) -> list[tuple[str, re.Pattern[str]]]:
        return [(kind, re.compile(pattern)) for kind in _KINDS for pattern in getattr(self, kind)]

    @cached_property
    def any(self) -> dict[str, re.Pattern[str]]:
        """One expression for each list."""
        names = (name for name in Cues.model_fields if not _NAMES_LABELS.search(name))
        return {name: re.compile(any_of(getattr(self, name))) for name in names}

    @cached_property
    def may_restrict(self) -> re.Pattern[str]:
        return re.compile(any_of([*self.prohibited, *self.possible_after]))

    def find(self, sentence: str) -> list[Cue]:
        found = {Cue(*match.span(), kind) for kind, pattern in self._each_cue for match in pattern.finditer(sentence)}
        kept: list[Cue] = []
        for cue in sorted(found, key=lambda cue: (cue.start, -cue.end, _KINDS.index(cue.kind))):
            if not kept or cue.start >= kept[-1].end or (cue[:2] == kept[-1][:2] and kept[-1].kind != "pseudo"):
                kept.append(cue)
        return [cue for cue in kept if cue.kind != "pseudo"]


def locate_cues(name: str, base: Path = Path()) -> Path:
    return locate_yaml(name, "cue file", "pipelines/cues", base)


def load_cues(name: str) -> Cues:
    """A list that the file leaves out is the bundled one."""
    return read_settings(locate_cues(name), Cues, defaults=locate_cues("assertion"))
