import json

import pytest

from kgbuild import KgbuildError
from kgbuild.datasets.labelled import Entity
from tests.datasets.exports import facts, offsets, read, utf16_length

TEXT = "口腔科\r\n错𬌗畸形可致牙周炎和龋齿。"
FACT = "错𬌗畸形", "并发症", "牙周炎"


def region(name, text=TEXT, length=len, **changes):
    start, end = offsets(text, name, length)
    value = {"start": start, "end": end, "text": name, "labels": ["疾病"]} | changes
    return {"id": name, "from_name": "label", "to_name": "text", "type": "labels", "value": value}


def arrow(subject, obj, **fields):
    return {"from_id": subject, "to_id": obj, "type": "relation", "direction": "right", **fields}


def labelled(**options):
    return [region("错𬌗畸形", **options), region("牙周炎", **options), arrow("错𬌗畸形", "牙周炎", labels=["并发症"])]


def task(results, **data):
    return {"data": data or {"text": TEXT}, "annotations": [{"result": results}]}


def read_tasks(folder, *tasks):
    return read(folder, {"a.json": json.dumps(tasks)})


@pytest.mark.parametrize("count", [len, utf16_length])
@pytest.mark.parametrize("line_end", ["\r\n", "\n"])
def test_each_way_of_counting_gives_the_same_record(tmp_path, capsys, count, line_end):
    (record,) = read_tasks(tmp_path, task(labelled(length=lambda text: count(text.replace("\r\n", line_end)))))
    assert (facts(record), record.complete, capsys.readouterr().err) == ([FACT], True, "")


def test_the_unit_of_the_other_regions_settles_a_name_that_fits_twice(tmp_path):
    text = "𬌗𬌗疼痛疼痛，疼痛"
    first = region("疼痛", text, start=4, end=6) | {"id": "first"}
    (record,) = read_tasks(tmp_path, task([first, region("疼痛", text, utf16_length)], text=text))
    assert [entity.start for entity in record.entities] == [2, 7]


@pytest.mark.parametrize("saved", ["牙周\\n炎", "牙周炎", "牙周 炎", None])
def test_a_name_is_cut_from_the_text_however_it_was_saved(tmp_path, saved):
    text, result = "𬌗与牙周\n炎", region("牙周\n炎", "𬌗与牙周\n炎")
    result["value"]["text"] = saved
    (record,) = read_tasks(tmp_path, task([result], text=text))
    assert record.entities == (Entity("牙周\n炎", "疾病", 2),)


@pytest.mark.parametrize("fields", [{}, {"labels": []}, {"labels": None}])
def test_an_arrow_with_no_label_is_neither_an_error_nor_a_negative(tmp_path, capsys, fields):
    unfinished = task([*labelled(), region("龋齿"), arrow("错𬌗畸形", "龋齿", **fields)])
    records = read_tasks(tmp_path, task(labelled()), unfinished)
    assert [(facts(record), record.complete) for record in records] == [([FACT], True), ([FACT], False)]
    assert "Arrows with no label, left out: 1" in capsys.readouterr().err


def test_a_region_with_no_label_has_no_type(tmp_path):
    (record,) = read_tasks(tmp_path, task(labelled(labels=[])))
    assert (facts(record), [entity.type for entity in record.entities]) == ([FACT], [None, None])


def test_all_that_is_left_out_is_counted(tmp_path, capsys):
    choice = {"type": "choices", "value": {"choices": ["口腔"]}}
    twice = {"data": {"text": TEXT}, "annotations": [{"result": []}, {"result": [*labelled(), choice]}]}
    skipped = {"data": {"text": TEXT}, "annotations": [{"result": [], "was_cancelled": True}]}
    predicted = {"data": {"text": TEXT}, "annotations": [], "predictions": [{"result": labelled()}]}
    dangling = task([*labelled(), arrow("错𬌗畸形", "gone", labels=["并发症"])])
    edited = task(labelled(), text="口腔科的" + TEXT)
    records = read_tasks(tmp_path, twice, skipped, predicted, dangling, edited, task([]))
    assert [(len(record.triples), record.complete) for record in records] == [(1, True), *[(1, False)] * 2, (0, True)]
    assert [line.split(" (")[0] for line in capsys.readouterr().err.splitlines()] == [
        "Further annotations of a task, left out: 1",
        "Results that are neither regions nor arrows, such as choices, left out: 1",
        "Tasks that were skipped or never submitted, left out: 2",
        "Arrows with no region at one end, left out: 1",
        "Regions that are not at their offsets, and cannot be learnt: 2",
    ]


def test_the_text_is_the_field_that_holds_the_regions(tmp_path):
    (record,) = read_tasks(tmp_path, task(labelled(), text="摘要" * 20, 正文=TEXT, 页=3))
    assert facts(record) == [FACT]


@pytest.mark.parametrize(
    ("item", "message"),
    [
        (task([{"type": "hypertextlabels", "value": {}}]), "hypertextlabels cannot be read"),
        (task(labelled(), text="/data/upload/1/a.txt"), "only the address"),
    ],
)
def test_a_project_that_is_not_of_plain_text_is_refused(tmp_path, item, message):
    with pytest.raises(KgbuildError, match=message):
        read_tasks(tmp_path, item)
