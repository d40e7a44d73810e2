"""What each kind of label teaches, read from the direction in which the loss pushes each output."""

from dataclasses import replace

import pytest
import torch

from kgbuild.core.schema import Schema
from kgbuild.datasets.labelled import Record, Triple
from kgbuild.nn.pieces import SPECIAL_PIECES, WordPieces
from kgbuild.training.data.labels import batch_labels
from kgbuild.training.losses.entities import entity_loss
from kgbuild.training.losses.pairs import choose_pairs, joinable_types
from kgbuild.training.losses.relations import relation_loss
from kgbuild.training.recipe import Recipe

SCHEMA = Schema(relations={"治疗": [("病", "药")], "禁忌": [("病", "药")], "用法": [("药", "量")]})
WORD_PIECES = WordPieces([*SPECIAL_PIECES, *"甲乙丙丁。"])
CPU, MAX_SPAN = torch.device("cpu"), 3
RECIPE = Recipe(stages=[{"files": ["any"]}])
TREATS = Triple("甲", "治疗", "乙")


def pushes(*parts, guessed=""):
    """For each pair of names, + or - for each output that is taught: 治疗, 禁忌, 用法, and denial."""
    text = "".join(part.text for part in parts)
    labels = batch_labels([parts], WORD_PIECES, SCHEMA, CPU)
    guesses = torch.zeros(1, len(text) + 2, MAX_SPAN, len(SCHEMA.types))
    for name in guessed:
        guesses[0, text.index(name) + 1, 0, SCHEMA.types.index("药")] = 0.9
    pairs = choose_pairs(labels, guesses, 16, joinable_types(SCHEMA, CPU))
    logits = torch.zeros(len(pairs.group), 4, requires_grad=True)
    relation_loss(logits, pairs, RECIPE, None).backward()
    names = [text[first - 1] for first in pairs.batch.first]
    return {
        names[subject] + names[obj]: "".join("+" if value < 0 else "-" if value > 0 else "." for value in row)
        for subject, obj, row in zip(pairs.batch.subject, pairs.batch.object, logits.grad, strict=True)
    }


def test_an_unlisted_pair_is_a_negative_only_in_a_complete_record():
    record = Record("甲乙丙", (TREATS,))
    assert pushes(record, guessed="丙") == {"甲乙": "+--.", "甲丙": "---."}
    assert pushes(replace(record, complete=False), guessed="丙") == {"甲乙": "+--.", "甲丙": "...."}


def test_predicates_that_a_record_does_not_label_are_masked():
    record = Record("甲乙丙", (TREATS,), predicates=("治疗",))
    assert pushes(record, guessed="丙") == {"甲乙": "+...", "甲丙": "-..."}


def test_a_rejected_triple_is_a_negative_for_its_own_predicate_alone():
    record = Record("甲乙丙丁", (TREATS,), complete=False, rejected=(Triple("甲", "禁忌", "丙"),))
    assert pushes(record, guessed="丁") == {"甲乙": "+--.", "甲丙": ".-..", "甲丁": "...."}
    assert pushes(replace(record, triples=())) == {"甲丙": ".-.."}


def test_a_denied_fact_keeps_its_predicate_and_raises_the_denial_output():
    record = Record("甲乙丙丁", (TREATS, Triple("甲", "治疗", "丙", denied=True)), labels_denials=True)
    assert pushes(record, guessed="丁") == {"甲乙": "+---", "甲丙": "+--+", "甲丁": "---."}


def test_every_pair_of_mentions_that_states_a_denied_fact_learns_the_denial():
    record = Record("甲乙乙", (Triple("甲", "治疗", "乙", denied=True),), labels_denials=True)
    labels = batch_labels([(record,)], WORD_PIECES, SCHEMA, CPU)
    pairs = choose_pairs(labels, torch.zeros(1, 5, MAX_SPAN, 3), 16, joinable_types(SCHEMA, CPU))
    logits = torch.tensor([[2.0, 0, 0, 3], [2.0, 0, 0, -3]], requires_grad=True)
    relation_loss(logits, pairs, RECIPE, None).backward()
    assert logits.grad[1, -1] < logits.grad[0, -1] < 0


def test_nothing_holds_across_a_join_whatever_is_labelled():
    one = Record("甲乙。", (TREATS,), complete=False, predicates=("治疗",))
    other = Record("丙丁", (Triple("丙", "治疗", "丁"),), complete=False, predicates=("治疗",))
    assert pushes(one, other) == {"甲乙": "+...", "丙丁": "+...", "甲丁": "---.", "丙乙": "---."}


def test_characters_that_the_vocabulary_lacks_are_still_different_names():
    assert pushes(Record("甲吲哚", (Triple("甲", "治疗", "吲"),)), guessed="哚") == {"甲吲": "+--.", "甲哚": "---."}


def test_with_offsets_a_label_is_for_one_occurrence():
    labels = batch_labels(
        [(Record("甲乙乙", (Triple("甲", "治疗", "乙", None, None, 0, 2),)),)], WORD_PIECES, SCHEMA, CPU
    )
    guesses = torch.zeros(1, 5, MAX_SPAN, 3)
    guesses[0, 2, 0, 1] = 1
    pairs = choose_pairs(labels, guesses, 16, joinable_types(SCHEMA, CPU))
    stated = pairs.stated[pairs.group, 0].tolist()
    assert dict(zip(pairs.batch.first[pairs.batch.object].tolist(), stated, strict=True)) == {2: False, 3: True}


@pytest.mark.parametrize(("predicates", "lowered"), [(None, ["病", "药", "量"]), (("治疗",), ["病", "药"])])
def test_a_span_may_be_of_a_type_that_its_record_does_not_label(predicates, lowered):
    labels = batch_labels([(Record("甲乙丙", (TREATS,), predicates=predicates),)], WORD_PIECES, SCHEMA, CPU)
    logits = torch.zeros(1, 5, MAX_SPAN, 4, requires_grad=True)
    entity_loss(logits.log_softmax(-1), torch.ones(1, 5, MAX_SPAN, dtype=torch.bool), labels, None).backward()
    assert [kind for kind, push in zip(SCHEMA.types, logits.grad[0, 3, 0, 1:], strict=True) if push > 0] == lowered
