"""The ways in which an edge is stated, and its exceptions."""

from pathlib import Path

import pytest

from kgbuild.core.qualifiers import worded_fact, worded_other
from kgbuild.graph.projection import Graph
from kgbuild.store.store import read_store
from tests.helpers import fill_store, statement

TREATS, FORBIDS = ("高血压", "药物治疗", "卡托普利"), ("卡托普利", "禁忌", "高血压")


@pytest.fixture
def treatment(tmp_path):
    def built(*statements):
        fill_store({"指南.md": list(statements)}, tmp_path)
        with read_store(Path(tmp_path)) as store:
            graph = Graph(store, store.view())
            return next(edge for edge in (*graph.edges(), *graph.denied()) if edge.predicate == "药物治疗")

    return built


def at(start, one):
    """The statement further down in its document, and so in another sentence."""
    return one._replace(source=one.source | {"text_span": (start, start + len(one.source["text"]))})


def test_the_qualifiers_of_two_sentences_are_never_mixed(treatment):
    edge = treatment(
        statement(*TREATS, grade="首选", when="合并糖尿病"),
        at(100, statement(*TREATS, score=0.8, when=["老年", "合并心力衰竭"])),
        at(200, statement(*TREATS, score=0.7, when=["合并心力衰竭", "老年"])),
    )
    assert edge.qualifiers == [{"when": ["合并糖尿病"], "grade": ["首选"]}, {"when": ["老年", "合并心力衰竭"]}]
    assert (edge.conditional, edge.support) == (True, 3)
    assert worded_fact(edge) == "when: 合并糖尿病; grade: 首选 | when: 老年; when: 合并心力衰竭"
    assert worded_fact(edge, most_ways=1) == "when: 合并糖尿病; grade: 首选 | 1 more"


@pytest.mark.parametrize(("way", "words"), [({}, "in general"), ({"grade": "首选"}, "grade: 首选")])
def test_one_statement_with_no_condition_makes_a_fact_general(treatment, way, words):
    edge = treatment(statement(*TREATS, when="儿童"), at(100, statement(*TREATS, score=0.8, **way)))
    assert (edge.conditional, worded_fact(edge)) == (False, f"when: 儿童 | {words}")


def test_a_plain_fact_has_one_empty_way_and_no_words(treatment):
    edge = treatment(statement(*TREATS))
    assert (edge.qualifiers, edge.conditional, worded_fact(edge)) == ([{}], False, "")


def test_one_sentence_keeps_both_its_conditions_and_is_not_also_plain(treatment):
    text = "高血压，卡托普利用于儿童，卡托普利也用于老年，可长期服卡托普利。"
    edge = treatment(
        statement(*TREATS, score=0.99, text=text),
        statement(*TREATS, text=text, when="儿童"),
        statement(*TREATS, score=0.8, text=text, when="老年"),
    )
    assert (edge.qualifiers, edge.conditional) == ([{"when": ["儿童"]}, {"when": ["老年"]}], True)


@pytest.mark.parametrize("stated", [{}, {"when": "老年"}])
@pytest.mark.parametrize(
    ("against", "words"),
    [
        (statement(*TREATS, "negated", when="妊娠"), "denied: 高血压 -药物治疗-> 卡托普利 [when: 妊娠]"),
        (statement(*FORBIDS, when="妊娠"), "卡托普利 -禁忌-> 高血压 [when: 妊娠]"),
    ],
)
def test_a_denial_or_ban_for_other_patients_is_an_exception(treatment, stated, against, words):
    edge = treatment(statement(*TREATS, **stated), at(100, against))
    assert (edge.assertion, edge.opposed_by, edge.conditional) == ("affirmed", None, bool(stated))
    assert [(worded_other(one), one["text"]) for one in edge.exceptions] == [(words, against.source["text"])]
    assert "except when: 妊娠" in worded_fact(edge)


@pytest.mark.parametrize("way", [{}, {"grade": "不推荐"}, {"when": "妊娠"}])
@pytest.mark.parametrize("triple", [(*TREATS, "negated"), FORBIDS])
def test_one_that_covers_the_patients_of_the_fact_disputes_it(treatment, triple, way):
    edge = treatment(statement(*TREATS, when=["妊娠", "重度"]), at(100, statement(*triple, **way)))
    assert (edge.assertion, edge.exceptions) == ("disputed", None)


def test_a_dispute_quotes_the_ban_that_contradicts_and_not_a_better_one_that_is_limited(treatment):
    limited, general = statement(*FORBIDS, score=0.99, when="妊娠"), statement(*FORBIDS, score=0.6, text="一律禁用。")
    edge = treatment(statement(*TREATS), at(100, limited), at(200, general))
    assert [one["text"] for one in edge.opposed_by] == ["一律禁用。"]
    assert [one["qualifiers"] for one in edge.exceptions] == [[{"when": ["妊娠"]}]]


def test_what_is_only_denied_has_the_conditions_of_its_denials(treatment):
    edge = treatment(statement(*TREATS, "negated", when="妊娠"))
    assert (edge.assertion, edge.qualifiers, edge.conditional) == ("negated", [{"when": ["妊娠"]}], True)
