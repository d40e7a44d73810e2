"""The rules alone, on model-written sentences. <subject> and [objects] are marked, so no model is needed."""

import re

import pytest

from kgbuild.core.meanings import bundled_meanings
from kgbuild.documents.excerpts import outlined
from kgbuild.extraction.assertion.cues import load_cues
from kgbuild.extraction.assertion.marker import mark_assertions
from kgbuild.extraction.findings import Finding, FoundQualifier
from kgbuild.text.sentences import split_sentences

SYMPTOM, DRUG, RISK = ("临床表现", "症状"), ("药物治疗", "药物"), ("高危因素", "社会学")
CUES, MEANINGS = load_cues("assertion"), bundled_meanings()


def assess(marked, kind, **fields):
    text = re.sub(r"[<>\[\]]", "", marked)
    found = re.finditer(r"<[^>]+>|\[[^\]]+\]", marked)
    places = {(m.start() - 2 * n, m.end() - 2 * n - 2): m[0][0] for n, m in enumerate(found)}
    subject = next(place for place in places if places[place] == "<")
    objects = [place for place in places if place != subject]
    source, given = outlined(text), []
    for place in objects:
        block = next(block for block in source.blocks if block.start <= place[0] < block.end)
        sentence = next(found for found in split_sentences(text, block.start, block.end) if found[1] > place[0])
        given.append(Finding(subject, "疾病", kind[0], place, kind[1], 1.0, sentence, tuple(block.headings), **fields))
    kept = {finding.object: finding for finding in mark_assertions(source, given, CUES, MEANINGS)}
    return [kept.get(place) for place in objects]


def verdicts(marked, kind, **fields):
    """A letter an object: affirmed, possible, negated, or - for a mention that is no evidence either way."""
    return "".join(finding.assertion[0] if finding else "-" for finding in assess(marked, kind, **fields))


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("<胃炎>患者无[呕血]、[黑便]及[腹泻]，但有[嗳气]。", "nnna"),
        ("<胃炎>患者无[呕血]但有[嗳气]。", "na"),
        ("<胃炎>患者否认[呕血]，[黑便]，[腹泻]等不适。", "nnn"),
        ("<胃炎>患者无[呕血]，[腹痛]较为明显。", "na"),
        ("<胃炎>患者無[嘔血]，未見[黃疸]。", "nn"),
        ("<胃炎>常有[腹痛]，一般不伴有[发热]（[高热]）或[黄疸]。", "annn"),
        ("<胃炎>患者[无发热]。", "n"),
        ("<肾炎>患者无[水肿]，无[尿频]。", "nn"),
        ("<胃炎>患者没有明显的[压痛]。", "n"),
        ("<胃炎>一般不会出现[黄疸]；可有[腹胀]。", "na"),
        ("<肾衰>表现为[无尿]、[四肢无力]、[食欲不振]和[水肿]。", "aaaa"),
        ("<膀胱癌>表现为[无痛性血尿]和[尿频]。", "aa"),
        ("<非霍奇金淋巴瘤>常见[淋巴结肿大]。", "a"),
        ("<胃炎>患者无明显诱因出现[腹痛]。", "a"),
        ("<胃炎>应询问有无[呕血]。", "a"),
        ("<胃炎>早期无症状，晚期[消瘦]。", "a"),
        ("<胃炎>可能出现[贫血]，常有[腹痛]。", "pa"),
        ("<胃炎>患者不排除[出血]。", "p"),
        # Two negatives, and "none, or else"
        ("<胃炎>患者无不感到[腹胀]。", "a"),
        ("<胃炎>患者不是没有[腹胀]。", "a"),
        ("<肝囊肿>可无症状，或以[腹痛]为首发表现。", "a"),
    ],
)
def test_symptoms(marked, expected):
    assert verdicts(marked, SYMPTOM) == expected


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("<哮喘>患者禁用[普萘洛尔]和[吗啡]，可用[茶碱]。", "nna"),
        ("<哮喘>不宜使用[吗啡]而应选用[茶碱]。", "na"),
        ("不推荐[抗生素]用于<哮喘>。", "n"),
        ("不推荐使用[抗生素]治疗<哮喘>。", "n"),
        ("[普萘洛尔]禁用于<哮喘>患者。", "n"),
        ("[青霉素]和[红霉素]对<流感>均无效。", "nn"),
        ("<流感>用[抗生素]治疗无效，[奥司他韦]有效。", "na"),
        ("<哮喘>患者用[吗啡]可抑制呼吸，故应禁用。", "n"),
        ("<哮喘>可用[茶碱]禁用[吗啡]。", "an"),
        ("<支气管哮喘>\n哮喘患者忌用[吗啡]。", "n"),
        ("<哮喘>\n【禁忌】\n[吗啡]、[普萘洛尔]。", "nn"),
        ("<哮喘>患者禁用以下药物：\n• [吗啡]\n• [普萘洛尔]", "nn"),
        ("<无并发症的哮喘>可用[茶碱]。", "a"),
        ("<哮喘>患者不必加用[抗生素]。", "n"),
        ("可诱发<哮喘>的药物（如[阿司匹林]）不宜使用。", "n"),
        ("[吗啡]是<哮喘>的禁忌证。", "n"),
        ("<哮喘>用[茶碱]前应了解其禁忌证。", "a"),
        ("重症<哮喘>不得不使用[泼尼松]。", "a"),
        # Lists
        ("<哮喘>患者禁用以下药物：[美托洛尔]；[哌替啶]；[吲哚美辛]。可用[茶碱]。", "nnna"),
        (f"<哮喘>患者禁用{'、'.join(['某某某某药'] * 20)}和[哌替啶]。", "n"),
        ("<哮喘>患者禁用[哌替啶]；首选[茶碱]。", "na"),
        ("<哮喘>\n一、禁用药物\n（一）镇痛药\n1.阿片类\n[哌替啶]。", "n"),
        ("<哮喘>\n【禁忌证】\n[哌替啶]。\n可改用[茶碱]。", "na"),
        # Conditions
        ("<痛风>经[布洛芬]治疗无效者，可选用[泼尼松]。", "aa"),
        ("<痛风>用[布洛芬]无效时改用[泼尼松]。", "aa"),
        ("<痛风>不能耐受[秋水仙碱]者可用[泼尼松]。", "aa"),
        ("<痛风>无禁忌证者首选[秋水仙碱]。", "a"),
        ("<痛风>无肾损害的患者可用[苯溴马隆]。", "a"),
        ("<痛风>\n1.上述治疗无效者\n用[泼尼松]。", "a"),
        # Restrictions
        ("<痛风>中[阿司匹林]不宜作为止痛药。", "n"),
        ("<痛风>可用[别嘌醇]，哺乳期妇女禁用。", "a"),
        ("<痛风>可用[别嘌醇]（肾功能不全者禁用）。", "a"),
        ("<痛风>可用[别嘌醇]，肝病患者不宜使用。", "a"),
        ("<痛风>可用[泼尼松]，但不宜长期使用。", "a"),
        ("<痛风>可用[别嘌醇]，但孕妇禁用[别嘌醇]。", "a-"),
        ("<痛风>不可突然停用[泼尼松]。", "a"),
        ("无<痛风>者可用[噻嗪类]。", "-"),
        # Doubt
        ("<痛风>可试用[阿那白滞素]。", "p"),
        ("[维生素C]对<痛风>的疗效尚不明确。", "p"),
    ],
)
def test_treatments(marked, expected):
    assert verdicts(marked, DRUG) == expected


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("<痛风>患者应避免[饮酒]。", "a"),
        ("[饮茶]不会引起<痛风>。", "n"),
        ("[饮茶]不是<痛风>的危险因素。", "n"),
        ("<痛风>可能与[遗传]有关。", "p"),
    ],
)
def test_risks(marked, expected):
    assert verdicts(marked, RISK) == expected


@pytest.mark.parametrize(
    ("marked", "kind", "expected"),
    [
        ("<吗啡>禁用于[哮喘]。", ("禁忌", "疾病"), "a"),
        ("[哮喘]患者应慎用<吗啡>。", ("慎用", "疾病"), "a"),
        ("<华法林>不宜与[阿司匹林]合用。", ("相互作用", "药物"), "a"),
        ("<青霉素>一般不引起[耳聋]。", ("不良反应", "症状"), "n"),
    ],
)
def test_a_warning_is_stated_by_the_words_that_deny_a_treatment(marked, kind, expected):
    assert verdicts(marked, kind) == expected


@pytest.mark.parametrize(
    ("harm", "score", "expected"),
    [
        ("禁忌", 0.35, {"药物治疗": "negated", "禁忌": "affirmed"}),
        ("不良反应", 0.9, {"药物治疗": "negated", "不良反应": "affirmed"}),
        ("禁忌", 0.15, {"药物治疗": "affirmed"}),
    ],
)
def test_a_paragraph_does_not_offer_what_it_forbids_or_blames(harm, score, expected):
    disease, drug = (0, 2), (3, 5)
    found = [
        Finding(disease, "疾病", "药物治疗", drug, "药物", 0.9, (0, 6)),
        Finding(drug, "药物", harm, disease, "疾病", score, (0, 6)),
    ]
    marked = mark_assertions(outlined("哮喘与吗啡。"), found, CUES, MEANINGS)
    assert {finding.predicate: finding.assertion for finding in marked} == expected


def test_no_rule_takes_back_the_models_denial():
    denied = Finding((0, 2), "疾病", "药物治疗", (4, 6), "药物", 0.9, (0, 7), assertion="negated")
    assert mark_assertions(outlined("哮喘可用茶碱。"), [denied], CUES, MEANINGS) == [denied]


def test_evidence_takes_in_a_restriction_from_the_next_sentence():
    (finding,) = assess("<痛风>可用[别嘌醇]。孕妇禁用。多饮水。", DRUG)
    assert (finding.assertion, finding.evidence) == ("affirmed", (0, 13))


def test_a_question_states_nothing_but_its_answer_does():
    assert verdicts("问：<感冒>可以用[阿莫西林]治疗吗？\n答：不可以。", DRUG) == "-"
    assert verdicts("问：<带状疱疹>用什么药？\n答：首选[阿昔洛韦]。", DRUG) == "a"


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("<痛风>未用[别嘌醇]者。", "a"),
        ("<肺脓肿>的少数细菌对[青霉素]不敏感。", "a"),
        ("没有证据表明哪种[降压药]对<高血压>更好。", "a"),
        ("<哮喘>患者禁用[吗啡]。", "n"),
    ],
)
def test_only_a_prohibition_overrules_a_model_that_sees_no_denial(marked, expected):
    assert verdicts(marked, DRUG, is_surely_stated=True) == expected


def test_a_ban_for_some_patients_is_a_denial_with_their_condition():
    marked, patients = "<痛风>的孕妇禁用[别嘌醇]。", (FoundQualifier("when", (3, 5), 0.9),)
    (finding,) = assess(marked, DRUG, qualifiers=patients)
    assert (finding.assertion, finding.qualifiers) == ("negated", patients)
    assert verdicts(marked, DRUG) == "-"
    assert verdicts("<痛风>的孕妇不宜长期使用[泼尼松]。", DRUG, qualifiers=patients) == "-"


def test_a_cue_file_may_have_lists_that_are_no_longer_read(tmp_path):
    (tmp_path / "cues.yaml").write_text("relatives: [其母]\nabsent: [并无]", encoding="utf-8")
    assert load_cues(str(tmp_path / "cues.yaml")).model_dump() == CUES.model_dump() | {"absent": ["并无"]}


def test_a_ban_does_not_deny_the_criterion_of_those_that_it_is_for():
    assert verdicts("<重度肝损伤>患者（[胆红素＞3倍]）应禁用。", ("诊断标准", "指标")) == "a"
