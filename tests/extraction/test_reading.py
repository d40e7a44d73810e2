"""The bundled model on small model-written documents, one for each kind of difficulty."""

import pytest

from tests.helpers import REPOSITORY, as_docx, as_html, as_markdown, as_pdf, as_xlsx

CHAPTER = [
    (1, "癫痫"),
    (2, "治疗"),
    (0, "应当根据发作类型选药，从小剂量开始逐渐加量，常用丙戊酸钠和卡马西平。"),
    (1, "帕金森病"),
    (2, "治疗"),
    (0, "首选左旋多巴。"),
]


def drugs(project, file="triples.jsonl"):
    return {(subject, obj) for subject, predicate, obj in project.facts(file=file) if predicate == "药物治疗"}


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.txt", "\n".join(text for _, text in CHAPTER).encode("gb18030")),
        ("a.md", as_markdown(CHAPTER)),
        ("a.html", as_html(CHAPTER)),
        ("a.docx", as_docx(CHAPTER)),
        ("a.pdf", as_pdf(CHAPTER)),
        ("table.md", "|疾病|常用药物|\n|-|-|\n|癫痫|丙戊酸钠、卡马西平|\n|帕金森病|左旋多巴|"),
        ("list.md", "## 癫痫的治疗\n- 丙戊酸钠\n- 卡马西平\n## 帕金森病的治疗\n1. 左旋多巴"),
        ("clauses.txt", "癫痫常用丙戊酸钠和卡马西平，帕金森病首选左旋多巴。"),
    ],
    ids=lambda value: value if str(value).count(".") == 1 and len(value) < 12 else "",
)
def test_each_drug_goes_to_its_own_disease(project, name, data):
    project.write({name: data})
    project.ok("run", "corpus")
    assert drugs(project) == {("癫痫", "丙戊酸钠"), ("癫痫", "卡马西平"), ("帕金森病", "左旋多巴")}


def test_evidence_points_at_the_heading_and_gives_the_page(project):
    project.write({"a.pdf": as_pdf(CHAPTER)})
    project.ok("run", "corpus")
    (piece,) = next(edge for edge in project.edges() if edge["object"] == "左旋多巴")["evidence"]
    assert (piece["section"], piece["page"], piece["text"]) == (["帕金森病", "治疗"], 2, "首选左旋多巴。")
    assert piece["subject_text"] == "帕金森病"
    assert piece["subject_span"][1] < piece["text_span"][0]


def test_a_heading_holds_for_its_own_section_and_each_name_in_it_counts(project):
    project.write({"a.md": "# 癫痫\n首选丙戊酸钠。\n# 药房管理\n常备阿司匹林。\n# 肺炎与哮喘\n可用茶碱。"})
    project.ok("run", "corpus")
    assert drugs(project) == {("癫痫", "丙戊酸钠"), ("肺炎", "茶碱"), ("哮喘", "茶碱")}


def test_a_row_takes_its_subject_from_the_title_column(project):
    project.write({"a.xlsx": as_xlsx([["号", "病名", "说明"], [7, "癫痫", "首选丙戊酸钠。"]])})
    project.ok("run", "corpus", "--text-field", "说明", "--id-field", "号", "--title-field", "病名")
    assert drugs(project) == {("癫痫", "丙戊酸钠")}
    assert project.edges()[0]["evidence"][0]["doc"] == "a.xlsx#7"


def test_a_name_broken_by_a_line_end_is_one_name(project):
    project.write({"a.txt": "癫痫是神经科的常见病，目前治疗时首选丙戊\r\n酸钠，用药期间应当注意定期复查。"})
    project.ok("run", "corpus")
    edge = next(edge for edge in project.edges() if edge["predicate"] == "药物治疗")
    assert (edge["object"], edge["evidence"][0]["object_text"]) == ("丙戊酸钠", "丙戊\r\n酸钠")


def test_a_denial_is_no_edge_and_a_disagreement_is_disputed(project):
    project.write(
        {"a.txt": "痛风用阿司匹林治疗无效。", "b.txt": "肺炎可用青霉素治疗。", "c.txt": "肺炎不推荐使用青霉素。"}
    )
    project.ok("run", "corpus")
    assert drugs(project, "denied.jsonl") == {("痛风", "阿司匹林")}
    (edge,) = project.edges()
    assert (edge["assertion"], [piece["assertion"] for piece in edge["evidence"]]) == (
        "disputed",
        ["affirmed", "negated"],
    )


def test_traditional_gives_the_facts_of_simplified(project):
    project.write(
        {
            "简.txt": "癫痫\n【治疗】\n可选用卡马西平，不宜使用氯丙嗪。",
            "繁.txt": "癲癇\n【治療】\n可選用卡馬西平，不宜使用氯丙嗪。",
        }
    )
    project.ok("run", "corpus")
    assert project.edges()
    for edge in project.edges() + project.edges(file="denied.jsonl"):
        first, second = edge["evidence"]
        assert (first["score"], first["assertion"]) == (second["score"], second["assertion"])


def test_an_abbreviation_means_what_its_own_document_says(project):
    project.write(
        {
            "a.txt": "强直性脊柱炎（AS）是一种慢性病。\nAS可用柳氮磺吡啶治疗。",
            "b.txt": "主动脉瓣狭窄（aortic stenosis，AS）多见于老年人。\nAS可表现为晕厥。",
            "c.txt": "AS可用布洛芬治疗。",
        }
    )
    project.ok("run", "corpus")
    subjects = {obj: subject for subject, _, obj in project.facts()}
    assert [subjects[obj] for obj in ("柳氮磺吡啶", "晕厥", "布洛芬")] == ["强直性脊柱炎", "主动脉瓣狭窄", "AS"]
    assert "AS" not in subjects


def test_a_term_list_adds_what_the_model_misses(project):
    project.write({"a.txt": "癫痫可用安和一号、丙戊酸钠治疗。", "terms.csv": "name,type\n安和一号,药物\n"})
    project.ok("run", "corpus", "--terms", "corpus/terms.csv")
    assert ("癫痫", "安和一号") in drugs(project)
    project.write({"terms.yaml": "中药: [安和一号]"}, root=".")
    assert project("run", "corpus", "--terms", "terms.yaml").failed_with("中药", "药物")


def test_pairs_past_the_cap_are_counted_in_the_summary(project):
    project.write({"a.txt": "麻疹表现为发热、咳嗽、流涕、畏光和皮疹。", "../few.yaml": "max_pairs: 2"})
    assert "pairs dropped" in project.ok("run", "corpus", "--pipeline", "few.yaml").err
    assert project.summary()["dropped_pairs"] >= 3
    assert len(project.facts()) <= 2


def test_a_documents_facts_do_not_depend_on_its_neighbours(project):
    text = "麻疹表现为发热和皮疹，可用利巴韦林治疗。"
    project.write({"a.txt": text}, "alone")
    project.write({"0.txt": "肺炎" * 200, "a.txt": text, "empty.txt": "\n", "z.txt": "！" * 50}, "together")
    found = []
    for corpus in ("alone", "together"):
        project.ok("run", corpus, "--out", f"{corpus}-kg")
        found.append([(e["object"], e["score"]) for e in project.edges(f"{corpus}-kg") if e["subject"] == "麻疹"])
    assert found[0] == found[1] != []


def test_a_lead_in_is_no_section_of_the_sentences_before_it(project):
    project.write({"a.md": "# 支气管哮喘\n\n急性发作时首选沙丁胺醇。长期控制可选用：\n\n- 布地奈德\n- 孟鲁司特"})
    project.ok("run", "corpus")
    sections = {edge["object"]: edge["evidence"][0]["section"] for edge in project.edges()}
    assert sections["沙丁胺醇"] == ["支气管哮喘"]
    assert sections["布地奈德"] == ["支气管哮喘", "长期控制可选用"]


@pytest.mark.parametrize(
    ("text", "forbidden", "allowed"),
    [
        ("消化性溃疡患者禁用以下药物：吲哚美辛；泼尼松。可用法莫替丁治疗。", {"吲哚美辛", "泼尼松"}, {"法莫替丁"}),
        (
            "# 青光眼\n## 禁用药物\n### 抗胆碱药\n#### 口服\n东莨菪碱、山莨菪碱。\n## 治疗\n首选噻吗洛尔。",
            {"东莨菪碱", "山莨菪碱"},
            {"噻吗洛尔"},
        ),
        (
            "# 肝性脑病\n\n首选乳果糖。\n\n2.避免使用下列药物。\n\n（1）苯巴比妥\n\n（2）吗啡",
            {"苯巴比妥", "吗啡"},
            {"乳果糖"},
        ),
    ],
)
def test_a_forbidden_drug_is_no_treatment(project, text, forbidden, allowed):
    project.write({"a.md": text})
    project.ok("run", "corpus", "--min-score", "0.1")
    assert allowed <= {drug for _, drug in drugs(project)}
    assert forbidden.isdisjoint(drug for _, drug in drugs(project))


def test_a_drug_label_gives_drug_facts(project):
    project.ok("run", REPOSITORY / "samples/corpus/说明书")
    about = {(predicate, obj) for subject, predicate, obj in project.facts() if subject == "氢氯噻嗪片"}
    assert about >= {("禁忌", "痛风"), ("慎用", "糖尿病"), ("不良反应", "低钾血症"), ("相互作用", "地高辛")}
    assert any(predicate == "用法用量" and "25～50mg" in obj for predicate, obj in about)
    assert {disease for disease, _ in drugs(project)} <= {"高血压", "心力衰竭", "水肿"}


def test_a_fact_that_lies_wholly_in_a_heading_counts_once(project):
    project.write({"a.md": "# 癫痫\n## 丙戊酸钠治疗癫痫\n应从小剂量开始。\n\n需定期复查。\n\n不可骤停。"})
    project.ok("run", "corpus")
    (edge,) = [edge for edge in project.edges() if edge["predicate"] == "药物治疗"]
    assert [piece["text"] for piece in edge["evidence"]] == ["丙戊酸钠治疗癫痫"]
