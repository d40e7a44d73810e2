"""What the store remembers."""

import shutil
from pathlib import Path

import pytest
import yaml

from kgbuild.model.manifest import locate_model
from kgbuild.store.store import open_store

GOUT = ("痛风", "药物治疗", "别嘌醇")
TABLE = "编号,病名,正文2\n1,痛风,可用别嘌醇治疗。"
COLUMNS = ["--text-field", "正文2", "--title-field", "病名", "--id-field", "编号"]
FILES = {
    "corpus/a.txt": "肺炎可用阿莫西林治疗。",
    "aliases.yaml": "肺部感染: [肺炎]",
    "terms.yaml": "药物: [阿莫西林]",
    "short.yaml": "passage_chars: 100",
}


@pytest.fixture(autouse=True)
def files(project):
    project.write(FILES, root=".")


def copy_of_model(graph_threshold):
    path = Path(shutil.copytree(locate_model("medical"), "mine", dirs_exist_ok=True), "model.yaml")
    manifest = yaml.safe_load(path.read_bytes())
    manifest["thresholds"]["graph"] = graph_threshold
    path.write_text(yaml.safe_dump(manifest, allow_unicode=True, sort_keys=False), encoding="utf-8")


def test_a_plain_run_changes_nothing_even_from_another_folder(project, monkeypatch):
    project.write({"表.csv": TABLE})
    options = ["--aliases", "aliases.yaml", "--terms", "terms.yaml", "--pipeline", "short.yaml", "--min-score", 0.3]
    project.ok("run", "corpus", *options, *COLUMNS)
    before = project.edges()
    assert {GOUT, ("肺部感染", "药物治疗", "阿莫西林")} <= project.facts()
    monkeypatch.chdir("corpus")
    assert "--title-field 病名" in project.ok("run", ".", "--out", "../kg").err
    assert (project.edges("../kg"), project.counts("../kg")) == (before, {"reused": 2})
    status = project.ok("status", "../kg").out
    assert all(words in status for words in ("aliases.yaml", "--min-score 0.3", "--id-field 编号"))


@pytest.mark.parametrize(
    ("option", "value", "reason"),
    [
        ("terms", "terms.yaml", "the term list"),
        ("pipeline", "short.yaml", "passage_chars (from 100 to"),
        ("title-field", "病名", "--title-field"),
        ("aliases", "aliases.yaml", None),
        ("min-score", 1, None),
    ],
)
def test_each_option_can_be_forgotten_and_new_inference_says_why(project, option, value, reason):
    project.write({"表.csv": TABLE.replace("正文2", "text")})
    project.ok("run", "corpus", "--out", "plain")
    project.ok("run", "corpus", f"--{option}", value)
    said = project.ok("run", "corpus", "--forget", option).err
    assert f"New inference, because of a change in {reason}" in said if reason else "New inference" not in said
    project.ok("run", "corpus")
    assert (project.edges(), project.counts()) == (project.edges("plain"), {"reused": 2})
    assert project("run", "corpus", "--forget", "nothing").status == 2


@pytest.mark.parametrize(
    ("option", "file"), [("aliases", "aliases.yaml"), ("terms", "terms.yaml"), ("pipeline", "short.yaml")]
)
def test_a_remembered_file_that_is_gone_is_an_error(project, option, file):
    project.ok("run", "corpus", f"--{option}", file)
    before = project.edges()
    Path(file).unlink()
    assert project("run", "corpus").failed_with(file, f"--forget {option}")
    assert project("export", "--to", "csv").status == (option == "aliases")
    project.ok("show", "肺炎")
    assert project.edges() == before


def test_an_edited_alias_table_is_read_again_and_one_from_a_pipeline_goes_with_it(project):
    project.write({"with.yaml": "aliases: aliases.yaml"}, root=".")
    project.ok("run", "corpus", "--pipeline", "with.yaml")
    project.write({"aliases.yaml": "肺感染: [肺炎]"}, root=".")
    project.ok("export", "--to", "csv")
    assert project.facts() == {("肺感染", "药物治疗", "阿莫西林")}
    project.ok("run", "corpus", "--pipeline", "medical")
    assert project.facts() == {("肺炎", "药物治疗", "阿莫西林")}


@pytest.mark.parametrize("moved", ["together", "alone"])
def test_remembered_files_are_found_after_the_output_folder_moves(project, moved):
    project.ok("run", "corpus", "--aliases", "aliases.yaml")
    Path("new").mkdir()
    for name in ("kg", "aliases.yaml") if moved == "together" else ("kg",):
        shutil.move(name, "new")
    project.ok("export", "new/kg", "--to", "csv")
    assert project.facts("new/kg") == {("肺部感染", "药物治疗", "阿莫西林")}


def test_the_score_of_an_export_is_not_remembered(project):
    project.ok("run", "corpus")
    before = project.edges()
    for command in (["run", "corpus"], ["export", "--to", "csv"]):
        assert "this export only" in project.ok("export", "--to", "csv", "--min-score", 1).err
        assert (project.edges(), "1 edges" in project.ok("status").out) == ([], True)
        project.ok(*command)
        assert project.edges() == before


def test_the_score_follows_the_model_unless_it_was_set(project):
    copy_of_model(0.31)
    project.ok("run", "corpus", "--model", "mine")
    copy_of_model(0.32)
    assert "a change in the model" in project.ok("run", "corpus").err
    assert project.summary()["min_score"] == 0.32
    project.ok("run", "corpus", "--min-score", 0.32)
    project.ok("run", "corpus", "--forget", "model")
    assert project.summary()["min_score"] == 0.32


def test_a_model_that_fails_is_not_remembered(project):
    project.ok("run", "corpus")
    Path(shutil.copytree(locate_model("medical"), "mine"), "weights.safetensors").write_bytes(b"x")
    assert project("run", "corpus", "--model", "mine", "--min-score", 1).failed_with("damaged")
    assert "Remembered options: none" in project.ok("status").out


def test_a_model_that_is_no_longer_bundled_stops_only_a_run(project):
    project.ok("run", "corpus")
    with open_store(Path("kg")) as store:
        store.metadata.set("options", {"model": "retired"})
    for command in (["status"], ["show", "肺炎"], ["export", "--to", "csv"]):
        project.ok(*command)
    assert project("run", "corpus").failed_with("--model retired", "no longer comes with", "--forget model")
    project.ok("run", "corpus", "--forget", "model")


def test_each_root_and_file_has_its_own_fields_and_keeps_them_when_it_moves(project):
    project.write({"表.csv": TABLE, "别的.csv": "问,答\n贫血,贫血可用硫酸亚铁治疗。"})
    project.write({"表.csv": "id,text\n1,麻疹表现为发热。"}, root="other")
    project.ok("run", "corpus/表.csv", *COLUMNS)
    project.ok("run", "corpus/别的.csv", "--text-field", "答")
    project.ok("run", "corpus", "other")
    assert (project.counts(), GOUT in project.facts()) == ({"inferred": 2, "reused": 2}, True)
    Path("corpus").rename("moved")
    for _ in range(2):
        project.ok("run", "moved")
        assert project.counts() == {"reused": 3}
