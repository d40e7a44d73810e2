from random import Random

import pytest
import torch

from kgbuild.core.settings import bundled_yaml, read_settings
from kgbuild.datasets.labelled import Record, Triple
from kgbuild.evaluation.metrics import end_to_end, given_pairs
from kgbuild.model.folder import load_model
from kgbuild.model.manifest import locate_model
from kgbuild.training.align import align, learnable
from kgbuild.training.augment import epoch_samples
from kgbuild.training.data import parts_of
from kgbuild.training.labels import batch_labels
from kgbuild.training.loss import batch_loss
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
            labels = batch_labels([(record,)], model.word_pieces, model.schema, model.network.device)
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


@pytest.mark.parametrize("name", bundled_yaml("pipelines/recipes"))
def test_no_bundled_recipe_trains_on_its_validation_file(name):
    recipe = read_settings(bundled_yaml("pipelines/recipes")[name], Recipe)
    assert recipe.validation_file
    assert all(recipe.validation_file not in stage.files + stage.partial_files for stage in recipe.stages)
