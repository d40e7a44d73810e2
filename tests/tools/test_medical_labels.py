import json
import zlib

import pytest

from kgbuild.core.errors import KgbuildError
from kgbuild.core.schema import load_schema
from kgbuild.datasets.reading import read_records
from kgbuild.training.recipe import read_recipe
from tools.medical_labels import LABELS, write_training_files


@pytest.fixture
def folders(tmp_path):
    data, labels = tmp_path / "data", tmp_path / "labels"
    older = [{"headings": ["麻疹"], "body": body, "facts": []} for body in ("常有发热。", "儿童可有腹泻。")]
    in_a_document = {
        "file": "痛风.md",
        "parts": [[[2, 4]], [[6, 11], [12, 17], "≥", [22, 24]]],
        "crc": zlib.crc32("痛风@治疗@急性期首选秋水仙碱，≥3日".encode()),
        "facts": [{"subject": [0, 2], "predicate": "药物治疗", "object": [11, 15], "qualifiers": [["when", 6, 9]]}],
    }
    in_a_line = {
        "file": "passages/train.jsonl",
        "line": 1,
        "crc": zlib.crc32("麻疹@儿童可有腹泻。".encode()),
        "facts": [{"subject": [0, 2], "predicate": "临床表现", "object": [7, 9]}],
    }
    for path, text in {
        data / "痛风.md": "# 治疗\n\n急性期首选\n秋水仙碱，\\geq 3日",
        data / "passages/train.jsonl": "".join(f"{json.dumps(one)}\n" for one in older),
        labels / "offsets.jsonl": f"{json.dumps(in_a_document)}\n{json.dumps(in_a_line)}\n",
    }.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())
    return data, tmp_path / "out", labels


def test_offsets_become_passages_and_replace_the_older_labels(folders):
    write_training_files(*folders)
    first, second = read_records(folders[1] / "labelled.jsonl")
    assert first.text == "痛风@治疗@急性期首选秋水仙碱，≥3日"
    assert (first.triples[0][:3], first.qualifiers) == (("痛风", "药物治疗", "秋水仙碱"), [("when", "急性期")])
    assert second.triples[0][:3] == ("麻疹", "临床表现", "腹泻")
    assert [record.text for record in read_records(folders[1] / "older.jsonl")] == ["麻疹@常有发热。"]


def test_a_changed_document_is_named(folders):
    (folders[0] / "痛风.md").write_text("# 治疗\n\n缓解期首选\n别嘌醇", encoding="utf-8")
    with pytest.raises(KgbuildError, match=r"痛风\.md is not the text that was labelled"):
        write_training_files(*folders)


def test_the_recipe_trains_on_the_written_passages_and_they_fit_the_schema():
    recipe = read_recipe(LABELS / "recipe.yaml")
    trained_on = {name for stage in recipe.stages for name in stage.files}
    assert not any("valid" in name for name in trained_on)
    for path in set(LABELS.glob("*.jsonl")) - {LABELS / "offsets.jsonl"}:
        assert f"medical/{path.name}" in trained_on
        for record in read_records(path, load_schema("medical")):
            assert all(end.name in record.text for end in record.all_entities)
