import re
from random import Random

import pytest
import torch

from kgbuild.datasets.labelled import Record, Triple
from kgbuild.evaluation.metrics import end_to_end, given_pairs
from kgbuild.model.folder import load_model
from kgbuild.model.manifest import locate_model
from kgbuild.training.augmentation.rewriting import NameSwapper
from kgbuild.training.augmentation.samples import epoch_samples
from kgbuild.training.data.align import align, learnable
from kgbuild.training.data.labels import batch_labels
from kgbuild.training.data.records import parts_of
from kgbuild.training.losses.batch import batch_loss
from kgbuild.training.recipe import Augmentation, Recipe


@pytest.fixture(scope="module")
def model():
    return load_model(locate_model("medical"), "cpu", int8=False)


def mentions(model, *parts):
    return sorted(mention[:4] for mention in align(parts, model.word_pieces, model.schema).mentions)


def test_a_name_inside_another_counts_only_if_it_stands_nowhere_else(model):
    triples = (Triple("糖尿病", "并发症", "糖尿病足"),)
    assert mentions(model, Record("糖尿病足见于糖尿病", triples)) == [
        (0, 4, "糖尿病足", ("疾病",)),
        (6, 9, "糖尿病", ("疾病",)),
    ]
    assert [found[2] for found in mentions(model, Record("糖尿病足", triples))] == ["糖尿病", "糖尿病足"]


def test_a_name_that_the_text_lacks_is_not_learnt(model):
    triples = (Triple("肺炎", "临床表现", "发热"), Triple("肺炎", "临床表现", "咳嗽"))
    assert learnable(align((Record("肺炎有发热", triples),), model.word_pieces, model.schema)) == {triples[0]}


def test_unlisted_triples_of_a_partial_record_cost_nothing(model):
    def loss(complete):
        record = Record("麻疹表现为发热、咳嗽和皮疹。", (Triple("麻疹", "临床表现", "发热"),), complete)
        with torch.no_grad():
            labels = batch_labels(
                [align((record,), model.word_pieces, model.schema)], model.schema, model.network.device
            )
            return batch_loss(model, labels, Recipe(stages=[{"files": ["a"]}])).item()

    assert loss(complete=False) < loss(complete=True) / 3


def test_made_up_samples_keep_every_name_in_its_own_part():
    records = [
        Record(
            f"病{n}号@常用药{n}甲、药{n}乙。随访{n}个月以上为好。",
            tuple(Triple(f"病{n}号", "药物治疗", f"药{n}{x}") for x in "甲乙"),
        )
        for n in range(10, 60)
    ]
    shares = Augmentation(move_topic=0.5, join=0.5, parallel_clauses=1, empty_passages=0.2)
    samples = epoch_samples(records, shares, 200, Random(0))
    assert samples == epoch_samples(records, shares, 200, Random(0))
    assert sum(len(sample) > 1 for sample in samples) > 40
    assert sum(not sample[0].triples for sample in samples) == 10
    for sample in samples:
        for part in sample:
            for triple in part.triples:
                assert triple.object in part.text
                assert [other for other in sample if triple.subject in other.text] == [part]


def test_a_long_record_is_cut_and_not_truncated():
    triple = Triple("肺炎", "临床表现", "发热")
    parts = list(parts_of(Record("今天天气很好。" * 100 + "肺炎有发热。", (triple,)), 100))
    assert max(len(part.text) for part in parts) <= 100
    assert (parts[0].triples, parts[-1].triples) == ((), (triple,))


def test_scores():
    assert end_to_end([{1, 2}, {3}], [{1}, {4, 5, 3}]) == {"precision": 0.5, "recall": 2 / 3, "f1": 4 / 7}
    assert given_pairs(list("aab"), list("abb")) == pytest.approx({"accuracy": 2 / 3, "macro_f1": 2 / 3})


def test_records_with_a_rare_predicate_are_repeated():
    common = [Record(f"病{n}有热", (Triple(f"病{n}", "临床表现", "热"),)) for n in range(99)]
    rare = Record("病在肺", (Triple("病", "发病部位", "肺"),))
    samples = epoch_samples([*common, rare], Augmentation(rare_predicates=0.09), 200, Random(0))
    assert (samples.count((rare,)), len(samples)) == (3, 102)


def test_a_long_passage_keeps_its_headings_in_every_part():
    triple = Triple("肺炎", "临床表现", "发热")
    parts = list(parts_of(Record("肺炎@表现@" + "今天天气很好。" * 30 + "常有发热。", (triple,)), 100))
    assert all(part.text.startswith("肺炎@表现@今天") and len(part.text) <= 100 for part in parts)
    assert (parts[0].triples, parts[-1].triples) == ((), (triple,))


def test_a_joined_sentence_has_its_own_subject_and_keeps_its_denial():
    treated = [
        Record(f"总论@病{n}号@治疗@可用药{n}甲。随访。", (Triple(f"病{n}号", "药物治疗", f"药{n}甲"),))
        for n in range(10, 30)
    ]
    denied = [
        Record(f"总论@表现@病{n}号不伴症{n}乙。", (Triple(f"病{n}号", "临床表现", f"症{n}乙", denied=True),))
        for n in range(30, 50)
    ]
    samples = epoch_samples(treated + denied, Augmentation(joined_sentences=2), 200, Random(0))
    joined = [sample for sample in samples if len(sample) == 2]
    assert len(joined) > 70
    assert any(first.text.startswith("总论@病") for first, _ in joined)
    for first, second in joined:
        (triple,) = second.triples
        assert (second.text, triple.denied) == (f"{triple.subject}不伴{triple.object}。", True)
        assert (len(first.triples), triple.subject in first.text) == (1, False)


def test_a_fact_is_not_cut_from_the_sentence_that_denies_it():
    records = [
        Record(f"病{n}号曾用药{n}甲。但已证实无效。", (Triple(f"病{n}号", "药物治疗", f"药{n}甲", denied=True),))
        for n in range(10, 30)
    ]
    samples = epoch_samples(records, Augmentation(joined_sentences=2, parallel_clauses=1), 200, Random(0))
    assert sorted(part.text for sample in samples for part in sample) == [record.text for record in records]


def test_other_names_and_headings_change_the_text_and_the_labels_alike(model):
    records = [
        Record(
            f"总论@药{n}甲@禁忌@又名别{n}名。病{n}号禁用。",
            (Triple(f"药{n}甲", "禁忌", f"病{n}号", object_type="疾病"), Triple(f"药{n}甲", "同义词", f"别{n}名")),
        )
        for n in range(10, 60)
    ]
    shares = Augmentation(other_names=1, other_headings=1)
    varied = [one for (one,) in epoch_samples(records, shares, 200, Random(0), NameSwapper(records, model.schema))]
    for record in varied:
        forbidden, synonym = record.triples
        assert re.fullmatch(
            f"(总论@)?{synonym.subject}@禁忌[@ ：]又名{synonym.object}。{forbidden.object}禁用。", record.text
        )
        assert synonym.subject[1:3] == synonym.object[1:3]
    assert 10 < sum(record.triples[0].subject[1:3] != record.triples[0].object[1:3] for record in varied) < 50
    assert 10 < sum(record.text.startswith("总论") for record in varied) < 40
