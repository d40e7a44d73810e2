"""The first example of docs/training.md, as it is written there, on the bundled model."""

import csv
import re
import shutil

from tests.helpers import REPOSITORY


def example(language):
    page = (REPOSITORY / "docs/training.md").read_text(encoding="utf-8")
    return re.search(f"```{language}\n(.*?)```", page, re.DOTALL)[1]


def test_verdicts_make_a_model_that_drops_the_rejected_edges_and_keeps_the_rest(project):
    shutil.copytree(REPOSITORY / "samples/corpus", "samples/corpus")
    project.write({"verdicts.csv": example("csv"), "recipe.yaml": example("yaml")}, root=".")
    first, *others = (line.split()[1:] for line in example("sh").splitlines())
    project.ok(*first)
    before = project.facts()
    messages = "".join(project.ok(*command).err for command in others)
    after = project.facts("new-kg")

    verdicts = {tuple(fact): verdict for *fact, verdict in list(csv.reader(example("csv").splitlines()))[1:]}
    rejected = {fact for fact, verdict in verdicts.items() if verdict == "reject"}
    assert rejected & before
    assert after & verdicts.keys() == verdicts.keys() - rejected
    assert len(after & before) >= 0.9 * len(before - rejected)
    assert re.search(r"wrong edges [1-9] → 0", messages)
    assert "over a tenth" not in messages
