"""What each kind of label teaches, read from the direction in which the loss pushes each output."""

from dataclasses import replace
from random import Random

import pytest
import torch

from kgbuild.core.schema import Schema
from kgbuild.datasets.labelled import Qualifier, Record, Triple
from kgbuild.nn.pieces import SPECIAL_PIECES, WordPieces
from kgbuild.training.augmentation.rewriting import NameSwapper
from kgbuild.training.data.align import align
from kgbuild.training.data.labels import batch_labels
from kgbuild.training.losses.entities import entity_loss
from kgbuild.training.losses.pairs import choose_pairs, joinable_types
from kgbuild.training.losses.qualifiers import choose_links, link_loss, span_loss, stating_pairs
from kgbuild.training.losses.relations import Costs, relation_loss

SCHEMA = Schema(
    relations={"治疗": [("病", "药")], "禁忌": [("病", "药")], "用法": [("药", "量")]},
    qualifiers={"when": {}, "grade": {}},
)
WORD_PIECES = WordPieces([*SPECIAL_PIECES, *"甲乙丙丁。"])
CPU, MAX_SPAN = torch.device("cpu"), 3
TREATS = Triple("甲", "治疗", "乙")


def labels_of(*parts):
    return batch_labels([align(parts, WORD_PIECES, SCHEMA)], SCHEMA, CPU)


def pushes(*parts, guessed=""):
    """For each pair of names, + or - for each output that is taught: 治疗, 禁忌, 用法, and denial."""
    text = "".join(part.text for part in parts)
    labels = labels_of(*parts)
    guesses = torch.zeros(1, len(text) + 2, MAX_SPAN, len(SCHEMA.types))
    for name in guessed:
        guesses[0, text.index(name) + 1, 0, SCHEMA.types.index("药")] = 0.9
    pairs = choose_pairs(labels, guesses, 16, joinable_types(SCHEMA, CPU))
    logits = torch.zeros(len(pairs.group), 4, requires_grad=True)
    relation_loss(logits, pairs, Costs(), None).backward()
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
    labels = labels_of(record)
    pairs = choose_pairs(labels, torch.zeros(1, 5, MAX_SPAN, 3), 16, joinable_types(SCHEMA, CPU))
    logits = torch.tensor([[2.0, 0, 0, 3], [2.0, 0, 0, -3]], requires_grad=True)
    relation_loss(logits, pairs, Costs(), None).backward()
    assert logits.grad[1, -1] < logits.grad[0, -1] < 0


def test_nothing_holds_across_a_join_whatever_is_labelled():
    one = Record("甲乙。", (TREATS,), complete=False, predicates=("治疗",))
    other = Record("丙丁", (Triple("丙", "治疗", "丁"),), complete=False, predicates=("治疗",))
    assert pushes(one, other) == {"甲乙": "+...", "丙丁": "+...", "甲丁": "---.", "丙乙": "---."}


def test_characters_that_the_vocabulary_lacks_are_still_different_names():
    assert pushes(Record("甲吲哚", (Triple("甲", "治疗", "吲"),)), guessed="哚") == {"甲吲": "+--.", "甲哚": "---."}


def test_with_offsets_a_label_is_for_one_occurrence():
    labels = labels_of(Record("甲乙乙", (Triple("甲", "治疗", "乙", None, None, 0, 2),)))
    guesses = torch.zeros(1, 5, MAX_SPAN, 3)
    guesses[0, 2, 0, 1] = 1
    pairs = choose_pairs(labels, guesses, 16, joinable_types(SCHEMA, CPU))
    stated = pairs.stated[pairs.group, 0].tolist()
    assert dict(zip(pairs.batch.first[pairs.batch.object].tolist(), stated, strict=True)) == {2: False, 3: True}


@pytest.mark.parametrize(("predicates", "lowered"), [(None, ["病", "药", "量"]), (("治疗",), ["病", "药"])])
def test_a_span_may_be_of_a_type_that_its_record_does_not_label(predicates, lowered):
    labels = labels_of(Record("甲乙丙", (TREATS,), predicates=predicates))
    logits = torch.zeros(1, 5, MAX_SPAN, 4, requires_grad=True)
    entity_loss(logits.log_softmax(-1), torch.ones(1, 5, MAX_SPAN, dtype=torch.bool), labels, None).backward()
    assert [kind for kind, push in zip(SCHEMA.types, logits.grad[0, 3, 0, 1:], strict=True) if push > 0] == lowered


def test_an_untyped_name_is_paired_as_a_guess_of_it_would_be():
    """Under every type that its label allows it would have more pairs, and the head would learn to count them."""
    schema = Schema(relations={"禁忌": [("药", "病"), ("药", "人")], "表现": [("病", "症")]})
    guesses = torch.zeros(1, 5, MAX_SPAN, len(schema.types))
    for place, kind in enumerate("药人症", 1):
        guesses[0, place, 0, schema.types.index(kind)] = 0.9

    def paired(*triples):
        labels = batch_labels([align((Record("甲乙丙", triples),), WORD_PIECES, schema)], schema, CPU)
        batch = choose_pairs(labels, guesses, 16, joinable_types(schema, CPU)).batch
        return set(zip(batch.first[batch.subject].tolist(), batch.first[batch.object].tolist(), strict=True))

    assert paired(Triple("甲", "禁忌", "乙")) == paired() == {(1, 2)}


def qualifier_pushes(record):
    """For each fact's object and each span, + or - for when and grade; and the same for each character as a span."""
    labels, text = labels_of(record), record.text
    pairs = choose_pairs(labels, torch.zeros(1, len(text) + 2, MAX_SPAN, 3), 16, joinable_types(SCHEMA, CPU))
    facts = stating_pairs(labels, pairs, torch.zeros(len(pairs.group), 4), are_taught=False)
    spans = torch.zeros(1, len(text) + 2, MAX_SPAN, 2, requires_grad=True)
    links = choose_links(labels, pairs, facts, spans.detach())
    logits = torch.zeros(len(links.batch.subject), 4, requires_grad=True)
    (link_loss(logits, links, None) + span_loss(spans, torch.ones(spans.shape[:3]), labels, None)).backward()

    def signs(row):
        return "".join("+" if value < 0 else "-" if value > 0 else "." for value in row)

    names = [text[first - 1] for first in links.batch.first]
    by_link = {
        names[links.batch.object[row]] + names[links.batch.subject[row]]: signs(logits.grad[row, 2:])
        for row in links.to_object
    }
    return by_link, {name: signs(spans.grad[0, place, 0]) for place, name in enumerate(text, 1)}


def test_a_qualifier_belongs_to_its_own_fact_and_to_no_other():
    limited = TREATS._replace(qualifiers=(Qualifier("when", "丁"),))
    record = Record("甲乙丙丁", (limited, Triple("甲", "治疗", "丙")), kinds=("when", "grade"))
    assert qualifier_pushes(record) == ({"乙丁": "+-", "丙丁": "--"}, {"甲": "--", "乙": "--", "丙": "--", "丁": "+-"})


def test_a_record_says_nothing_of_kinds_that_its_file_does_not_label():
    limited = TREATS._replace(qualifiers=(Qualifier("when", "丙"),))
    by_link, by_span = qualifier_pushes(Record("甲乙丙", (limited,), kinds=("when",)))
    assert (by_link, by_span) == ({"乙丙": "+."}, {"甲": "-.", "乙": "-.", "丙": "+."})
    assert qualifier_pushes(Record("甲乙", (TREATS,))) == ({}, {"甲": "..", "乙": ".."})


def test_a_swapped_name_keeps_a_predicate_that_it_had():
    """Otherwise 血常规 would be taught as 影像学检查."""
    records = [
        Record("甲乙", (TREATS,)),
        Record("戊丙", (Triple("戊", "禁忌", "丙"),)),
        Record("己丁", (Triple("己", "治疗", "丁"),)),
    ]
    swapper = NameSwapper(records, SCHEMA)
    swapped = {swapper(records[0], Random(seed)).triples[0][:3:2] for seed in range(60)}
    assert ({subject for subject, _ in swapped}, {obj for _, obj in swapped}) == ({*"甲戊己"}, {*"乙丁"})
