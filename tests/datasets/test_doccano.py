import zipfile
from random import Random

import pytest

from kgbuild import KgbuildError
from kgbuild.datasets.reading import read_records
from tests.datasets.exports import facts, json_lines, offsets, read, utf16_length

BITE = "错𬌗畸形可致牙周炎，须早治。", "错𬌗畸形", "牙周炎"
GUMS = "糖尿病可致牙周炎。", "糖尿病", "牙周炎"
UNOPENED = {"id": 9, "text": "肺炎常有发热。", "entities": [], "relations": [], "Comments": []}


def example(text, subject, obj, length=utf16_length):
    spans = [offsets(text, name, length) for name in (subject, obj)]
    return {
        "text": text,
        "entities": [{"id": n, "label": "疾病", "start_offset": a, "end_offset": b} for n, (a, b) in enumerate(spans)],
        "relations": [{"id": 1, "from_id": 0, "to_id": 1, "type": "并发症"}],
    }


def test_a_rare_hanzi_shifts_no_name(tmp_path, capsys):
    (record,) = read(tmp_path, {"a.jsonl": json_lines(example(*BITE))})
    assert facts(record) == [("错𬌗畸形", "并发症", "牙周炎")]
    assert capsys.readouterr().err == ""


def test_any_utf16_span_gives_its_text(tmp_path):
    random, examples, wanted = Random(0), [], []
    for _ in range(200):
        before, between, after = ("".join(random.choices("牙𬌗😀，é\r\n ", k=random.randrange(6))) for _ in range(3))
        subject, obj = (mark + "".join(random.choices("牙𬌗😀炎", k=random.randrange(4))) for mark in "甲乙")
        examples.append(example(before + subject + between + obj + after, subject, obj))
        wanted.append([(subject, "并发症", obj)])
    assert list(map(facts, read(tmp_path, {"a.jsonl": json_lines(*examples)}))) == wanted


@pytest.mark.parametrize(
    ("unit", "length"), [("code points", len), ("grapheme clusters", lambda text: len(text.replace("\r\n", "\n")))]
)
def test_another_unit_is_told_by_the_names_that_it_gives(tmp_path, capsys, unit, length):
    texts = [GUMS, ("口腔科\r\n" + BITE[0], *BITE[1:])]
    records = read(tmp_path, {"a.jsonl": json_lines(*(example(*text, length) for text in texts))})
    assert list(map(facts, records)) == [[(subject, "并发症", obj)] for _, subject, obj in texts]
    assert f"read as {unit}" in capsys.readouterr().err


def test_one_careless_selection_does_not_change_the_unit(tmp_path):
    (record,) = read(tmp_path, {"a.jsonl": json_lines(example("𬌗创伤，牙周炎等病。", "𬌗创伤", "，牙周炎"))})
    assert facts(record) == [("𬌗创伤", "并发症", "，牙周炎")]


def test_an_example_that_nobody_labelled_is_no_negative(tmp_path, capsys):
    unrelated = example(*BITE) | {"relations": []}
    records = read(tmp_path, {"a.jsonl": json_lines(example(*GUMS), UNOPENED, unrelated, UNOPENED)})
    assert [(record.text, record.complete) for record in records] == [(GUMS[0], True), (BITE[0], True)]
    assert f"no label, left out: 2 (first in {tmp_path / 'a.jsonl'}, line 2)" in capsys.readouterr().err


def test_a_span_outside_its_text_costs_only_its_relations(tmp_path, capsys):
    shortened = example(*GUMS) | {"text": "糖尿病可致"}
    damaged, sound = read(tmp_path, {"a.jsonl": json_lines(shortened, example(*BITE))})
    assert (facts(damaged), damaged.complete, len(facts(sound))) == ([], False, 1)
    assert "hold no text, left out with their relations: 1" in capsys.readouterr().err


def test_the_download_is_read_as_it_is(tmp_path):
    with zipfile.ZipFile(tmp_path / "export.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("admin.jsonl", "")
        archive.writestr("first.jsonl", json_lines(example(*GUMS), UNOPENED | {"text": BITE[0]}))
        archive.writestr("second.jsonl", json_lines(UNOPENED | {"text": GUMS[0]}, example(*BITE)))
        archive.writestr("__MACOSX/._first.jsonl", b"\0\5\26\7")
    assert [record.text for record in read_records(tmp_path / "export.zip")] == [GUMS[0], BITE[0]]
    with pytest.raises(KgbuildError, match="Unpack it"):
        read(tmp_path, {"cut.zip": (tmp_path / "export.zip").read_bytes()[:200]})


def test_fields_that_were_imported_with_the_text_are_not_its_labels(tmp_path):
    (record,) = read(tmp_path, {"a.jsonl": json_lines(example(*GUMS) | {"spo_list": []})})
    assert facts(record) == [("糖尿病", "并发症", "牙周炎")]
