"""A verdict stays with what its reviewer saw."""

import pytest

from tests.review.corpus import denies, forbids, treats

COPD, SCLEROSIS, STENOSIS = {"COPD": "慢性阻塞性肺疾病"}, {"MS": "多发性硬化"}, {"MS": "二尖瓣狭窄"}
MORPHINE = treats("COPD", "吗啡")
SHORT, FULL = ("COPD", "药物治疗", "吗啡"), ("慢性阻塞性肺疾病", "药物治疗", "吗啡")
BLOCKER, RELIEVER = ("哮喘", "药物治疗", "普萘洛尔"), ("哮喘", "药物治疗", "沙丁胺醇")


def test_a_rejection_outlasts_the_definition_of_its_name(kg):
    kg.run(a=[COPD, MORPHINE])
    kg.decide((*FULL, "reject"))
    kg.run(a=[MORPHINE])
    assert kg.edges() == {}
    kg.run(moved=[MORPHINE])
    kg.run(moved=["前言。", MORPHINE])
    assert kg.edges() == {}
    kg.decide((*SHORT, "clear"))
    assert set(kg.edges()) == {SHORT}


@pytest.mark.parametrize("others", [[], ["另一篇。"]], ids=["a copy", "another text"])
def test_a_rejection_holds_when_one_of_two_files_gains_the_definition(kg, others):
    kg.run(a=[MORPHINE], b=[*others, MORPHINE])
    kg.decide((*SHORT, "reject"))
    kg.run(a=[MORPHINE], b=[COPD, *others, MORPHINE])
    assert kg.edges() == {}


def test_a_rejection_holds_for_new_sentences_also_when_they_lose_their_definition(kg):
    kg.run(a=[treats("慢性阻塞性肺疾病", "吗啡")])
    kg.decide((*FULL, "reject"))
    kg.run(b=[COPD, MORPHINE])
    assert kg.edges() == {}
    kg.run(b=[MORPHINE])
    assert kg.edges() == {}


def test_a_rejected_sentence_that_joins_another_files_short_name_takes_nothing_with_it(kg):
    said = treats("MS", "干扰素")
    kg.run(a=[SCLEROSIS, said], b=[said])
    kg.decide(("多发性硬化", "药物治疗", "干扰素", "reject"))
    kg.run(a=["前言。", said], b=[said])
    assert [piece["doc"] for piece in kg.edges()["MS", "药物治疗", "干扰素"]["evidence"]] == ["b"]


@pytest.mark.parametrize(("first", "name"), [([], "MS"), ([SCLEROSIS], "多发性硬化")])
def test_a_verdict_does_not_move_to_another_meaning(kg, first, name):
    heart = [STENOSIS, treats("MS", "干扰素"), treats("MS", "利尿剂")]
    kg.run(a=[*first, treats("MS", "干扰素")], b=heart)
    kg.decide((name, "药物治疗", "干扰素", "reject"), (name, "药物治疗", "利尿剂", "accept"))
    kg.run(b=heart)
    assert {triple: edge.get("origin", edge.get("review")) for triple, edge in kg.edges().items()} == {
        ("二尖瓣狭窄", "药物治疗", "干扰素"): None,
        ("二尖瓣狭窄", "药物治疗", "利尿剂"): None,
        (name, "药物治疗", "利尿剂"): "added by a person",
    }


def test_a_short_name_keeps_the_first_definition_that_it_gets(kg):
    said = treats("MS", "干扰素")
    kg.run(a=[said])
    kg.decide(("MS", "药物治疗", "干扰素", "reject"))
    kg.run(a=[SCLEROSIS, said])
    assert kg.edges() == {}
    kg.run(a=[STENOSIS, said])
    assert set(kg.edges()) == {("二尖瓣狭窄", "药物治疗", "干扰素")}


@pytest.mark.parametrize(("before", "after", "old", "new"), [([COPD], [], FULL, SHORT), ([], [COPD], SHORT, FULL)])
def test_an_accepted_edge_goes_along_with_its_sentence_and_leaves_no_twin(kg, before, after, old, new):
    weak = MORPHINE._replace(score=0.2)
    kg.run(a=[*before, weak])
    kg.decide((*old, "accept"))
    kg.run(a=[*after, weak])
    assert {triple: len(edge["evidence"]) for triple, edge in kg.edges().items()} == {new: 1}
    kg.run()
    assert set(kg.edges()) == {FULL}


@pytest.mark.parametrize("opposition", [forbids("普萘洛尔", "哮喘"), denies("哮喘", "普萘洛尔")], ids=["ban", "denial"])
def test_newer_opposition_reopens_an_accepted_edge_and_the_run_says_so(kg, opposition):
    book = [treats("哮喘", "普萘洛尔")]
    kg.run(book=book)
    kg.decide((*BLOCKER, "accept"))
    assert "哮喘 -药物治疗-> 普萘洛尔, against" in kg.run(book=book, label=[opposition])
    assert kg.edges()[BLOCKER]["assertion"] == "disputed"
    kg.decide((*BLOCKER, "accept", {"note": "两面都看过"}))
    assert "did not see" not in kg.run(book=book, renamed=["修订。", opposition], another=[opposition])
    assert kg.edges()[BLOCKER]["assertion"] == "affirmed"
    kg.run(book=book, renamed=[opposition, opposition._replace(text=f"切记，{opposition.text}")])
    assert kg.edges()[BLOCKER]["assertion"] == "disputed"


def test_a_ban_for_all_reopens_an_edge_that_was_accepted_with_the_same_words_for_some(kg):
    book, ban = [treats("哮喘", "普萘洛尔")], forbids("普萘洛尔", "哮喘")
    kg.run(book=book, label=[ban._replace(when="患者")])
    kg.decide((*BLOCKER, "accept"))
    kg.run(book=book, other=["另一篇。", ban])
    assert kg.edges()[BLOCKER]["assertion"] == "disputed"


@pytest.mark.parametrize(
    ("text", "assertion"), [("哮喘患者禁用普萘洛尔。", "affirmed"), ("哮喘患者绝对禁用普萘洛尔。", "disputed")]
)
def test_a_settled_dispute_stays_so_when_a_model_quotes_more_and_finds_a_condition(kg, text, assertion):
    book, ban = [treats("哮喘", "普萘洛尔", text="重症哮喘可用普萘洛尔。", when="重症")], forbids("普萘洛尔", "哮喘")
    kg.run(book=book, label=["以下指重症。", ban])
    kg.decide((*BLOCKER, "accept"))
    kg.run(book=book, label=["说明书。", ban._replace(text=f"以下指重症。{text}", when="重症")])
    assert kg.edges()[BLOCKER]["assertion"] == assertion


def test_a_ban_that_a_person_adds_or_lets_back_in_reopens_it_too(kg):
    ban = ("普萘洛尔", "禁忌", "哮喘")
    kg.run(book=[treats("哮喘", "普萘洛尔"), treats("哮喘", "沙丁胺醇"), forbids("普萘洛尔", "哮喘")])
    kg.decide((*ban, "reject"))
    kg.decide((*BLOCKER, "accept"), (*RELIEVER, "accept"))
    kg.decide((*ban, "clear"), ("沙丁胺醇", "禁忌", "哮喘", "accept"))
    assert [kg.edges()[triple]["assertion"] for triple in (BLOCKER, RELIEVER)] == ["disputed"] * 2


@pytest.mark.parametrize("wrong", [{"普萘洛尔": "沙丁胺醇"}, {"沙丁胺醇": "普萘洛尔"}])
def test_undoing_a_wrong_alias_gives_no_accepted_edge_to_the_denied_drug(kg, wrong):
    kg.run(a=[treats("哮喘", "沙丁胺醇"), denies("哮喘", "普萘洛尔")])
    kg.aliases(wrong)
    kg.decide(("哮喘", "药物治疗", *wrong.values(), "accept"))
    kg.aliases({})
    assert {triple: edge["review"]["verdict"] for triple, edge in kg.edges().items()} == {RELIEVER: "accept"}
    assert {triple: edge.get("review") for triple, edge in kg.denied().items()} == {BLOCKER: None}


def test_no_change_of_aliases_undoes_a_clear(kg):
    kg.run(a=[treats("哮喘", "沙丁胺醇")])
    kg.aliases({"哮喘": "支气管哮喘"})
    kg.decide(("支气管哮喘", "药物治疗", "沙丁胺醇", "reject"))
    kg.aliases({})
    kg.decide((*RELIEVER, "clear"))
    kg.aliases({"哮喘": "支气管哮喘"})
    assert set(kg.edges()) == {("支气管哮喘", "药物治疗", "沙丁胺醇")}


def test_a_wrong_alias_spreads_a_rejection_only_while_it_lasts(kg):
    kg.run(a=[treats("哮喘", "沙丁胺醇"), treats("哮喘", "普萘洛尔")])
    kg.decide((*BLOCKER, "reject"))
    kg.aliases({"沙丁胺醇": "普萘洛尔"})
    kg.aliases({})
    assert set(kg.edges()) == {RELIEVER}


def test_dismiss_drops_the_present_denials_and_says_nothing_of_the_fact(kg):
    misread = denies("哮喘", "沙丁胺醇")
    kg.run(a=[misread])
    kg.decide((*RELIEVER, "dismiss"))
    assert (kg.edges(), kg.denied()) == ({}, {})
    kg.run(a=["修订。", misread], b=[treats("哮喘", "沙丁胺醇")])
    edge = kg.edges()[RELIEVER]
    assert (edge["assertion"], len(edge["evidence"]), edge.get("review")) == ("affirmed", 1, None)
    kg.run(a=["修订。", misread], c=[misread._replace(text="哮喘用沙丁胺醇无益。")])
    assert [piece["doc"] for piece in kg.denied()[RELIEVER]["evidence"]] == ["c"]
    kg.decide((*RELIEVER, "clear"))
    assert len(kg.denied()[RELIEVER]["evidence"]) == 2


def test_the_verdicts_on_a_fact_and_on_its_denials_are_independent(kg):
    kg.run(a=[treats("哮喘", "沙丁胺醇"), denies("哮喘", "沙丁胺醇")])
    kg.decide((*RELIEVER, "accept"), (*RELIEVER, "dismiss"))
    kg.decide((*RELIEVER, "clear fact"))
    assert (kg.edges()[RELIEVER]["assertion"], kg.edges()[RELIEVER].get("review")) == ("affirmed", None)
    kg.decide((*RELIEVER, "confirm"))
    assert kg.edges()[RELIEVER]["assertion"] == "disputed"
    kg.decide((*RELIEVER, "reject"))
    assert (kg.edges(), [piece["assertion"] for piece in kg.denied()[RELIEVER]["evidence"]]) == ({}, ["negated"])


def test_a_confirmed_denial_stays_a_denial_whatever_its_score(kg):
    kg.run(a=[denies("哮喘", "普萘洛尔", score=0.3)])
    kg.decide((*BLOCKER, "confirm", {"reviewer": "甲"}))
    assert (kg.edges(), kg.denied()[BLOCKER]["review"]["verdict"]) == ({}, "confirm")
    assert "Confirmed by a person (甲)" in kg.cli.ok("show", "哮喘").out
    assert "No document denies it" in kg.decide((*RELIEVER, "dismiss"))


def test_accepting_makes_an_edge_neither_firmer_nor_more_general_even_when_its_document_goes(kg):
    kg.run(
        a=[treats("哮喘", "沙丁胺醇", text="哮喘急性发作时或可用沙丁胺醇。", assertion="possible", when="急性发作时")]
    )
    kg.decide((*RELIEVER, "accept"))
    for _ in range(2):
        edge = kg.edges()[RELIEVER]
        assert (edge["assertion"], edge["qualifiers"]) == ("possible", [{"when": ["急性发作时"]}])
        kg.run()


NEPHRITIS = treats("急、慢性肾炎", "泼尼松")
BOTH, ACUTE, CHRONIC = ((name, "药物治疗", "泼尼松") for name in ("急、慢性肾炎", "急性肾炎", "慢性肾炎"))
EACH = [NEPHRITIS._replace(subject=name, subject_text=NEPHRITIS.subject) for name in ("急性肾炎", "慢性肾炎")]


def test_a_rejection_of_names_that_share_a_word_holds_for_each_but_only_in_those_words(kg):
    other = [treats("慢性肾炎", "泼尼松")]
    kg.run(a=[NEPHRITIS], b=other)
    kg.decide((*BOTH, "reject"))
    kg.run(a=["前言。", *EACH], b=other)
    assert {triple: [piece["doc"] for piece in edge["evidence"]] for triple, edge in kg.edges().items()} == {
        CHRONIC: ["b"]
    }
    kg.decide((*ACUTE, "clear"))
    assert set(kg.edges()) == {ACUTE, CHRONIC}


def test_a_verdict_on_one_of_the_names_wins_over_a_later_one_on_them_all(kg):
    kg.run(a=[NEPHRITIS])
    kg.decide((*ACUTE, "accept"), (*BOTH, "reject"))
    kg.run(a=["前言。", *EACH])
    assert {triple: edge["review"]["verdict"] for triple, edge in kg.edges().items()} == {ACUTE: "accept"}


def test_a_kept_file_with_names_that_share_a_word_applies_to_a_new_store(kg):
    kg.run(a=EACH)
    assert "Warning" not in kg.decide((*BOTH, "accept"))
    assert {triple: edge["review"]["verdict"] for triple, edge in kg.edges().items()} == dict.fromkeys(
        [ACUTE, CHRONIC], "accept"
    )


def test_a_real_run_follows_a_definition_that_goes(project):
    sentence = "COPD可用吗啡治疗。"
    project.write({"a.txt": f"慢性阻塞性肺疾病（COPD）是常见病。\n\n{sentence}"})
    project.ok("run", "corpus")
    assert FULL in project.facts()
    project.write({"v.csv": f"subject,predicate,object,verdict\n{','.join(FULL)},reject"}, root=".")
    project.ok("review", "v.csv")
    project.write({"a.txt": sentence})
    project.ok("run", "corpus")
    assert project.facts() == set()
    assert "Rejected" in project.ok("show", "COPD").out
