"""The annotations of a Doc that kgbuild 0.2 labelled, in today's format."""

from collections.abc import Mapping
from typing import Any

from kgbuild.core.errors import KgbuildError
from kgbuild.text.spelling import simplified


def upgraded(old: Mapping[str, Any], text: str) -> dict[str, Any]:
    """Its passages and pairs are left out: a component that needs them makes them again."""
    windows = [(passage[n_prefix:], window) for passage, n_prefix, _, window, _ in old.get("passages", ())]
    is_whole = all(
        end <= len(text) and body.startswith(simplified(text[start:end])) for body, (start, end, *_) in windows
    )
    if not is_whole:
        raise KgbuildError(
            "This Doc is part of one that kgbuild 0.2 labelled, whose offsets cannot be moved. "
            "Read doc._.relations of the whole Doc once, before cutting it."
        )
    fields = {name: old[name] for name in ("blocks", "guesses", "dropped_pairs", "min_score") if name in old}
    if "relations" in old:
        sections = [titles for _, _, titles in old.get("blocks", ())]
        fields["relations"] = [
            (*stated, evidence, tuple(t for t in sections[block] if t[0] < evidence[1]) if sections else (), assertion)
            for *stated, evidence, block, assertion in old["relations"]
        ]
    return fields
