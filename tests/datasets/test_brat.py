from random import Random

import pytest

from kgbuild import KgbuildError
from kgbuild.core.schema import Schema
from kgbuild.datasets.labelled import Entity, Record, relating
from kgbuild.datasets.omissions import with_doubts
from kgbuild.nn.pieces import SPECIAL_PIECES, WordPieces
from kgbuild.training.data.align import align, learnable
from kgbuild.training.data.derived_schema import derive_schema
from tests.datasets.exports import facts, read

TEXT = "肾炎可见上、下肢水肿。"
WHOLE = "T1\t疾病 0 2\t肾炎\nT2\t症状 6 10\t下肢水肿\nR1\t临床表现 Arg1:T1 Arg2:T2\n"
IN_PARTS = WHOLE + "T3\t症状 4 5;7 10\t上 肢水肿\nR2\t临床表现 Arg1:T1 Arg2:T3\n"


@pytest.mark.parametrize("ann", [IN_PARTS, IN_PARTS.replace("4 5;7 10\t上 肢水肿", "7 10;4 5\t肢水肿 上")])
def test_a_name_in_parts_is_neither_learnt_nor_a_negative(tmp_path, capsys, ann):
    (record,) = read(tmp_path, {"a.ann": ann, "a.txt": TEXT})
    assert ([triple.object for triple in record.triples], record.complete) == (["下肢水肿", "上肢水肿"], False)
    example = align((record,), WordPieces(SPECIAL_PIECES), derive_schema([record]))
    assert learnable(example) == {record.triples[0]}
    assert (
        f"between their parts, which cannot be learnt: 1 (first in {tmp_path / 'a.ann'}, T3)" in capsys.readouterr().err
    )


def test_a_name_in_parts_still_shows_how_the_line_ends_were_counted(tmp_path):
    (record,) = read(tmp_path, {"a.ann": "T1\t症状 3 4;6 7\t上 肢", "a.txt": "水肿\r\n上、下肢"})
    assert (record.text, record.entities) == ("水肿\n上、下肢", (Entity("上肢", "症状", 3),))


@pytest.mark.parametrize("ann", ["T1\t疾病 0 1;2 3;4 5\t肾 盂 炎\n", "T1\t疾病 0 5\t肾\n盂\n炎\n"])
def test_parts_with_only_line_ends_between_them_are_one_name(tmp_path, ann):
    (record,) = read(tmp_path, {"a.ann": ann, "a.txt": "肾\n盂\n炎可见水肿"})
    assert (record.entities, record.complete) == ((Entity("肾\n盂\n炎", "疾病", 0),), True)


def test_the_rest_of_a_long_document_stays_complete(tmp_path):
    rest = "这一句与此无关。" * 40
    doubtful, sure = read(tmp_path, {"a.ann": IN_PARTS, "a.txt": TEXT + rest})
    assert [(one.text, len(one.triples), one.complete) for one in (doubtful, sure)] == [
        (TEXT, 2, False),
        (rest, 0, True),
    ]


def test_dividing_a_record_loses_no_text_and_no_label():
    random = Random(0)
    for _ in range(50):
        text = "".join(random.choices("山水寺𬌗，。\n", k=400))
        entities = [Entity(text[at : at + 2], "地点", at) for at in sorted(random.sample(range(398), 20))]
        triples = tuple(relating(one, "近", other) for one, other in zip(entities[::2], entities[1::2], strict=True))
        doubt = random.randrange(400)
        parts = list(with_doubts(Record(text, triples, entities=tuple(entities)), [(doubt, doubt + 1)]))
        assert "".join(part.text for part in parts) == text
        assert [fact for part in parts for fact in facts(part)] == [triple[:3] for triple in triples]
        assert sum(len(part.entities) for part in parts) == len(entities)
        assert [part.complete for part in parts for _ in part.text][doubt] is False


def test_offsets_in_utf16_units(tmp_path):
    (record,) = read(tmp_path, {"a.ann": "T1\t疾病 0 4\t𬌗创伤\nT2\t疾病 6 9\t牙周炎", "a.txt": "𬌗创伤可致牙周炎"})
    assert record.entities == (Entity("𬌗创伤", "疾病", 0), Entity("牙周炎", "疾病", 5))


def test_an_equivalence_relates_its_names_both_ways(tmp_path, capsys):
    files = {"a.ann": "T1\t疾病 0 2\t中风\nT2\t疾病 4 6\t卒中\n*\t同义词 T1 T2\n", "a.txt": "中风又称卒中"}
    assert facts(read(tmp_path, files)[0]) == [("中风", "同义词", "卒中"), ("卒中", "同义词", "中风")]
    assert facts(read(tmp_path, files, schema=Schema(relations={"并发症": [("疾病", "疾病")]}))[0]) == []
    assert "Equivalences that the schema lacks, left out: 1" in capsys.readouterr().err


def test_all_that_is_left_out_is_counted(tmp_path, capsys):
    more = "T3\t发现 2 4\t可见\nE1\t发现:T3 Theme:T2\nR2\t引起 Arg1:T1 Arg2:E1\nA1\tCertain T2\n"
    more += "#1\tAnnotatorNotes T1\t急性"
    (record,) = read(tmp_path, {"a.ann": WHOLE + more, "a.txt": TEXT, "b.ann": "", "b.txt": TEXT}, name=".")
    assert facts(record) == [("肾炎", "临床表现", "下肢水肿")]
    assert [line.split(" (")[0] for line in capsys.readouterr().err.splitlines()] == [
        "Events, attributes, normalisations and notes, left out: 3",
        "Relations of events, left out: 1",
        "Documents with no label, left out: 1",
    ]


@pytest.mark.parametrize(
    ("ann", "text", "name", "message"),
    [
        (WHOLE, "肾炎也可见上、下肢水肿。", "下肢水肿", "found a few characters from their offsets: 1"),
        (WHOLE.replace("6 10\t下", "4 10\t上・下"), TEXT, "上、下肢水肿", ""),
        (WHOLE.replace("水肿\n", "水肿\n等\n"), TEXT, "下肢水肿", ""),
    ],
)
def test_a_slight_edit_of_either_file_costs_no_label(tmp_path, capsys, ann, text, name, message):
    (record,) = read(tmp_path, {"a.ann": ann, "a.txt": text})
    assert (facts(record), record.complete) == ([("肾炎", "临床表现", name)], True)
    assert message in capsys.readouterr().err


def test_a_text_that_was_rewritten_afterwards_gives_no_negatives(tmp_path, capsys):
    (record,) = read(tmp_path, {"a.ann": WHOLE, "a.txt": "不论急性或慢性，" + TEXT})
    assert not record.complete
    assert "not at their offsets, and cannot be learnt: 2" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("files", "message"), [({"a.ann": WHOLE}, r"has no a\.txt beside it"), ({"a.tar.gz": b"\x1f\x8b\x08"}, "Unpack it")]
)
def test_half_an_export_says_what_to_do(tmp_path, files, message):
    with pytest.raises(KgbuildError, match=message):
        read(tmp_path, files)
