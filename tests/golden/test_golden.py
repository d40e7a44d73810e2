"""The statements of the samples and of a few model-written documents, as last recorded.

After a change that is meant to alter them, record them again and read the difference:
    KGBUILD_RECORD=1 pytest tests/golden
"""

import json
import os
from pathlib import Path

import pytest

from tests.helpers import REPOSITORY

RECORDED = Path(__file__).with_name("statements.jsonl")
# Processors round differently, so a score may drift, and a statement may cross the lowest score.
LOWEST, DRIFT = 0.3, 0.04


def test_the_statements_are_the_recorded_ones(project):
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
