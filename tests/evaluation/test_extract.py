import io
import json
import sys

import pytest

TEXT = "麻疹@表現為發熱和皮疹，不伴腹瀉。"


def lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


def item(subject, predicate, obj):
    return {"subject": subject, "predicate": predicate, "object": {"@value": obj}}


def test_extract_answers_each_line_in_order_with_names_as_written(project, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(lines({"text": ""}, {"text": TEXT}).encode())))
    empty, full = map(json.loads, project.ok("extract").out.splitlines())
    assert (empty, full["text"]) == ({"text": "", "spo_list": []}, TEXT)
    found = {spo["object"]["@value"]: spo for spo in full["spo_list"]}
    assert found["發熱"] == item("麻疹", "临床表现", "發熱") | {
        "subject_type": "疾病",
        "object_type": {"@value": "症状"},
        "score": pytest.approx(0.75, abs=0.25),
        "assertion": "affirmed",
    }
    assert found["腹瀉"]["assertion"] == "negated"


@pytest.mark.parametrize("filler", ["", "多休息。" * 200])
def test_given_pairs_keep_their_order(project, filler):
    wanted = [
        item("肺炎", "药物治疗", "青霉素"),
        item("肺炎", "影像学检查", "胸部CT"),
        item("肺炎", "药物治疗", "青霉素"),
    ]
    text = f"肺炎很常见。{filler}应做胸部CT，并用青霉素治疗。"
    blank = [{"subject": spo["subject"], "object": spo["object"]} for spo in wanted]
    project.write({"pairs.jsonl": lines({"text": text, "spo_list": blank})}, root=".")
    answer = json.loads(project.ok("extract", "pairs.jsonl", "--given-pairs").out)["spo_list"]
    assert [item(spo["subject"], spo["predicate"], spo["object"]["@value"]) for spo in answer] == wanted


def test_evaluate(project):
    gold = [item("麻疹", "临床表现", "发热"), item("麻疹", "病因", "皮疹")]
    project.write({"gold.jsonl": lines({"text": "麻疹表现为发热和皮疹。", "spo_list": gold})}, root=".")
    assert json.loads(project.ok("evaluate", "gold.jsonl").out) == {"precision": 0.5, "recall": 0.5, "f1": 0.5}
    assert json.loads(project.ok("evaluate", "gold.jsonl", "--given-pairs").out)["accuracy"] == 0.5


def test_bad_lines_are_named(project):
    project.write({"a.jsonl": lines({"text": "肺炎"}, {"body": "肺炎"})}, root=".")
    assert project("extract", "a.jsonl").failed_with("a.jsonl, line 2", "text")
    project.write({"a.jsonl": lines({"text": "肺炎", "spo_list": [item("肺炎", "", "发热")]})}, root=".")
    assert project("extract", "a.jsonl", "--given-pairs").failed_with("Record 1", "发热")
    assert project("evaluate", "gone.jsonl").failed_with("gone.jsonl")
