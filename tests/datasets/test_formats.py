import json
from random import Random

import pytest
import torch

from kgbuild import KgbuildError
from kgbuild.datasets.labelled import Entity, Record, relating
from kgbuild.nn.pieces import SPECIAL_PIECES, WordPieces
from kgbuild.training.data.align import align, learnable
from kgbuild.training.data.derived_schema import derive_schema
from kgbuild.training.data.labels import batch_labels
from kgbuild.training.data.records import parts_of
from kgbuild.training.losses.pairs import pairs_among
from tests.datasets.exports import read

# 山 stands twice, and only the second is where the temple is.
TEXT = "😀山很远。\n古寺在山上。"
TEMPLE, HILL, FAR_HILL = Entity("古寺", "建筑", 6), Entity("山", "地点", 9), Entity("山", "地点", 1)
WORD_PIECES = WordPieces(SPECIAL_PIECES)


def taught(record):
    """The mentions that the model is shown, and the pairs of them that are labelled with a predicate."""
    schema = derive_schema([record])
    example = align((record,), WORD_PIECES, schema)
    mentions = sorted(example.mentions)
    labels = batch_labels([example], schema, torch.device("cpu"))
    pairs = pairs_among(labels, labels.first, labels.last, labels.types, torch.ones(2 * [len(schema.types)]))
    starts = example.pieces.starts[pairs.batch.first]
    related = sorted(
        (starts[pairs.batch.subject[row]], schema.predicates[predicate], starts[pairs.batch.object[row]])
        for row, predicate in pairs.stated[pairs.group].nonzero()
    )
    return [(m.start, m.name, *m.types) for m in mentions], related


PLACED = [(1, "山", "地点"), (6, "古寺", "建筑"), (9, "山", "地点")], [(6, "位于", 9)]
ANN = "T1\t地点 1 2\t山\nT2\t建筑 6 8\t古寺\nT3\t地点 9 10\t山\nR1\t位于 Arg1:T2 Arg2:T3\t\n#1\tAnnotatorNotes T1\t远\n"


def test_cmeie_and_duie_have_names_and_no_offsets(tmp_path):
    duie = {"subject": "古寺", "subject_type": "建筑", "predicate": "位于", "object": "山", "object_type": "地点"}
    cmeie = duie | {"object": {"@value": "山"}, "object_type": {"@value": "地点"}}
    lines = [{"text": TEXT, "spo_list": [item]} for item in (duie, cmeie)]
    records = read(tmp_path, {"a.jsonl": "\r\n\r\n".join(map(json.dumps, lines))})
    assert records == read(tmp_path, {"b.json": json.dumps(lines, indent=2, ensure_ascii=False).encode("gb18030")})
    assert [taught(record) for record in records] == [(PLACED[0], [(6, "位于", 1), (6, "位于", 9)])] * 2


def test_tsv_rows_with_one_text_are_one_record(tmp_path):
    rows = ["head\ttail\tlabel\ttext", '古寺\t山\t位于\t"""古寺""在山上，有松"', '山\t松\tunknown\t"古寺"在山上，有松']
    (record,) = read(tmp_path, {"a.tsv": "\r\n".join(rows).encode("utf-16")})
    assert record.text == '"古寺"在山上，有松'
    assert taught(record) == ([(1, "古寺", "实体"), (5, "山", "实体"), (9, "松")], [(1, "位于", 5)])


@pytest.mark.parametrize("text", [TEXT, "\ufeff" + TEXT.replace("\n", "\r\n")])
def test_brat_says_which_occurrence_is_meant(tmp_path, text):
    (record,) = read(tmp_path, {"a.ann": ANN, "a.txt": text}, name=".")
    assert taught(record) == PLACED


def test_a_brat_entity_may_run_over_a_line_end(tmp_path):
    (record,) = read(tmp_path, {"a.ann": "T1\t建筑 0 1;2 3\t古 寺", "a.txt": "古\n寺在山上。"})
    assert record.entities == (Entity("古\n寺", "建筑", 0),)


def test_doccano(tmp_path):
    spans = [(1, "地点", 2, 3), (2, "建筑", 6, 9), (3, "地点", 10, 11)]
    line = {
        "text": TEXT,
        "entities": [dict(zip(("id", "label", "start_offset", "end_offset"), span, strict=True)) for span in spans],
        "relations": [{"id": 1, "from_id": 2, "to_id": 3, "type": "位于"}],
    }
    (record,) = read(tmp_path, {"a.jsonl": json.dumps(line)})
    assert taught(record) == PLACED


@pytest.mark.parametrize("emoji_width", [1, 2])
def test_label_studio(tmp_path, emoji_width):
    def region(name, entity):
        start = entity.start + emoji_width - 1
        value = {"start": start, "end": start + len(entity.name), "text": entity.name, "labels": [entity.type]}
        return {"id": name, "type": "labels", "value": value}

    link = {"type": "relation", "from_id": "c", "to_id": "b", "direction": "left", "labels": ["位于"]}
    result = [region("a", FAR_HILL), region("b", TEMPLE), region("c", HILL), link]
    tasks = [
        {"data": {"content": TEXT}, "annotations": [{"result": result}, {"result": [], "was_cancelled": True}]},
        {"data": {"content": "还没有标注。"}, "annotations": []},
    ]
    (record,) = read(tmp_path, {"a.json": json.dumps(tasks)})
    assert taught(record) == PLACED


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"a.tsv": "甲\t乙\t有\t甲有乙\n\n甲 乙 有 甲有乙"}, "a.tsv, line 3: a row needs"),
        ({"a.jsonl": '{"text": "甲", "spo_list": []}\n{"text": "乙'}, "a.jsonl, line 2 is not JSON"),
        ({"a.json": '[\n{"text": "甲",\n "spo_list": []},\n{"spo_list": []}]'}, "a.json, line 4: text"),
        ({"a.jsonl": '{"text": "甲", "label": []}'}, "line 1: a record needs"),
        ({"a.ann": ANN + "R2\t位于 Arg1:T2 Arg2:T9", "a.txt": TEXT}, "a.ann, line 6: there is no entity T9"),
        ({"a.ann": "T1 地点 1 2 山", "a.txt": TEXT}, "a.ann, line 1"),
        ({"a.tsv": "\n"}, "no records"),
    ],
)
def test_a_bad_record_is_named_by_file_and_line(tmp_path, files, message):
    with pytest.raises(KgbuildError, match=message):
        read(tmp_path, files)


def test_offsets_survive_the_cutting_of_long_records():
    random = Random(0)
    for _ in range(30):
        text = "".join(random.choices("山水寺在有😀，。\n", k=400))
        starts = [at for at in range(len(text) - 1) if text[at : at + 2] == "山水"]
        entities = [Entity("山水", "地点", at) for at in starts]
        triples = tuple(relating(entity, "含", Entity("山", "地点", entity.start)) for entity in entities)
        record = Record(text, triples)
        if triples:
            parts = list(parts_of(record, 60))
            learnt = [learnable(align((part,), WORD_PIECES, derive_schema([record]))) for part in parts]
            assert learnt == [set(part.triples) for part in parts]
            assert sum(map(len, learnt)) >= len(triples)


def test_verdicts_carry_qualifiers_and_confirmed_denials(tmp_path):
    fact = {"subject": "古寺", "predicate": "位于", "object": "山"}
    accepted = fact | {"qualifiers": [{"kind": "when", "text": "很远"}]}
    lines = [{"spo_list": [accepted], "rejected": []}, {"spo_list": [], "rejected": [], "denied": [fact]}]
    first, second = read(tmp_path, {"a.jsonl": "\n".join(json.dumps(line | {"text": TEXT}) for line in lines)})
    assert (first.qualifiers, first.labels_denials) == ([("when", "很远")], False)
    assert (second.triples[0].denied, second.labels_denials, second.complete) == (True, True, False)
