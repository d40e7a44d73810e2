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
        "qualifiers": [],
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


def scores(project, *records, options=()):
    project.write({"gold.jsonl": lines(*records)}, root=".")
    return json.loads(project.ok("evaluate", "gold.jsonl", *options).out)


def test_only_the_predicates_of_the_file_are_scored(project):
    text, treated = "麻疹表现为发热，可用布洛芬治疗。", [item("麻疹", "药物治疗", "布洛芬")]
    assert scores(project, {"text": text, "spo_list": treated})["precision"] == 1
    other = {"text": "感冒表现为鼻塞。", "spo_list": [item("感冒", "临床表现", "鼻塞")]}
    assert scores(project, {"text": text, "spo_list": treated}, other)["precision"] == 2 / 3

    # Among all of its predicates, the model would choose 药物治疗.
    pair = {"text": text, "spo_list": [item("麻疹", "辅助治疗", "布洛芬")]}
    assert scores(project, pair, options=["--given-pairs"])["accuracy"] == 1
    project.write({"gold.jsonl": lines({"text": text, "spo_list": [item("麻疹", "朗读", "发热")]})}, root=".")
    assert project("evaluate", "gold.jsonl", "--given-pairs").failed_with("none of the records' predicates", "朗读")


def test_a_passage_is_read_under_its_headings_and_a_denied_fact_is_not_expected(project):
    facts = [
        {"subject": "麻疹", "predicate": "临床表现", "object": name, "denied": name == "腹泻"}
        for name in ("发热", "腹泻")
    ]
    passage = {"headings": ["麻疹", "临床表现"], "body": "详见后文所述。" * 40 + "常有发热，不伴腹泻。", "facts": facts}
    assert scores(project, passage)["f1"] == 1


def test_only_judged_triples_count_in_a_record_of_verdicts(project):
    accepted, rejected = ([item("麻疹", "临床表现", name)] for name in ("发热", "皮疹"))
    record = {"text": "麻疹表现为发热、咳嗽和皮疹。", "spo_list": accepted, "rejected": rejected}
    assert scores(project, record) == pytest.approx({"precision": 0.5, "recall": 1, "f1": 2 / 3})


@pytest.mark.parametrize("command", ["extract", "evaluate"])
def test_a_file_of_doubtful_encoding_is_read_in_the_named_one(project, command):
    line = json.dumps({"text": "痔", "spo_list": []}, ensure_ascii=False)
    project.write({"a.jsonl": line.encode("gbk"), "clean.jsonl": line}, root=".")
    assert project(command, "a.jsonl").failed_with("a.jsonl", "--encoding")
    assert project.ok(command, "a.jsonl", "--encoding", "gbk").out == project.ok(command, "clean.jsonl").out
