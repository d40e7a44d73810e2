"""The statements of the samples and of a few model-written documents, as last recorded.

After a change that is meant to alter them, record them again and read the difference:
    KGBUILD_RECORD=1 pytest tests/golden
"""

import json
import os
from pathlib import Path

import pytest

from kgbuild.components import loading
from kgbuild.model.folder import load_model
from tests.helpers import REPOSITORY

RECORDED = Path(__file__).with_name("statements.jsonl")
# A statement may cross the lowest score by drifting.
LOWEST, DRIFT = 0.3, 0.002


def test_the_statements_are_the_recorded_ones(project, monkeypatch):
    """In fp32. In int8 the last bit of a processor's sums can move a doubtful score by 0.05."""
    monkeypatch.setattr(loading, "_loaded", {})
    monkeypatch.setattr(loading, "open_model", lambda folder, _: load_model(folder, "cpu", int8=False))
    project.ok("run", REPOSITORY / "samples/corpus", RECORDED.with_name("documents"), "--min-score", LOWEST)
    found = {
        (
            *(piece["doc"], piece["subject_text"], edge["predicate"], piece["object_text"], piece["assertion"]),
            *(" > ".join(piece["section"]), *piece["subject_span"], *piece["object_span"], *piece["text_span"]),
        ): piece["score"]
        for edge in project.edges() + project.edges(file="denied.jsonl")
        for piece in edge["evidence"]
    }
    if os.environ.get("KGBUILD_RECORD"):
        lines = (json.dumps([*key, found[key]], ensure_ascii=False) + "\n" for key in sorted(found))
        RECORDED.write_text("".join(lines), encoding="utf-8")
    recorded = {tuple(row[:-1]): row[-1] for row in map(json.loads, RECORDED.read_text(encoding="utf-8").splitlines())}
    assert len(recorded) > 100
    neither = dict.fromkeys(found.keys() | recorded.keys(), LOWEST)
    assert neither | found == pytest.approx(neither | recorded, abs=DRIFT)
