"""The bundled model on what guidelines are made of: conditions, exceptions and drugs that are no treatment.

The sentences are model-written, and none is among the training passages.
"""

import pytest


def edges_of(project, text):
    project.write({"a.md": text})
    project.ok("run", "corpus")
    return {(edge["subject"], edge["predicate"], edge["object"]): edge for edge in project.edges()}


def test_a_fact_keeps_its_condition_and_its_grade(project):
    text = "# 高血压\n\n合并糖尿病者首选ACEI。"
    edge = edges_of(project, text)["高血压", "药物治疗", "ACEI"]
    assert (edge["conditional"], edge["qualifiers"]) == (True, [{"when": ["合并糖尿病"], "grade": ["首选"]}])
    assert [text[slice(*one["span"])] for one in edge["evidence"][0]["qualifiers"]] == ["合并糖尿病", "首选"]


def test_each_dose_has_its_own_patients(project):
    edges = edges_of(project, "# 阿莫西林胶囊说明书\n\n【用法用量】\n\n成人每次0.5g。儿童每日20mg/kg。")
    doses = {obj: edge["qualifiers"] for (_, predicate, obj), edge in edges.items() if predicate == "用法用量"}
    assert doses == {"每次0.5g": [{"when": ["成人"]}], "每日20mg/kg": [{"when": ["儿童"]}]}


@pytest.mark.parametrize(
    ("text", "fact"),
    [
        ("空腹血糖≥7.0mmol/L可诊断为糖尿病。", ("糖尿病", "诊断标准", "空腹血糖≥7.0mmol/L")),
        ("# 痛风\n\n治疗目标为血尿酸<360μmol/L。", ("痛风", "治疗目标", "血尿酸<360μmol/L")),
        ("服用甲氨蝶呤期间应定期监测肝功能。", ("甲氨蝶呤", "监测", "肝功能")),
        ("# 奥尔波特综合征\n\n通常给予雷米普利。", ("奥尔波特综合征", "药物治疗", "雷米普利")),
        ("痛风如布洛芬疗效不佳，可加用泼尼松。", ("痛风", "药物治疗", "泼尼松")),
        ("# 卡马西平\n\n经FDA批准的适应证有三叉神经痛和癫痫。", ("癫痫", "药物治疗", "卡马西平")),
        ("# 狼疮性肾炎\n\n建议尽早使用他克莫司，而不是等到复发。", ("狼疮性肾炎", "药物治疗", "他克莫司")),
    ],
)
def test_it_is_stated(project, text, fact):
    assert fact in edges_of(project, text)


@pytest.mark.parametrize(
    ("text", "predicate", "objects"),
    [
        ("# 胃炎\n\n呕血：无；腹痛：有；黑便：否。", "临床表现", {"腹痛"}),
        ("胃炎患者黄疸未见，腹胀明显。", "临床表现", {"腹胀"}),
        ("胃炎可用铋剂，其不良反应有便秘。", "临床表现", set()),
        ("胃炎患者有嗳气。其母有心悸。", "临床表现", {"嗳气"}),
        ("痛风与饮茶无关。", "高危因素", set()),
        ("哮喘应避免使用镇静剂，如地西泮、可待因。", "药物治疗", set()),
        ("药疹应询问有无服用卡马西平。", "药物治疗", set()),
        ("药疹多为别嘌醇所致，可用泼尼松。", "药物治疗", {"泼尼松"}),
        ("肝素引起的出血可用鱼精蛋白。", "药物治疗", {"鱼精蛋白"}),
        ("# 心力衰竭\n\n## 治疗\n\n地尔硫卓和吡格列酮可使心衰加重。", "药物治疗", set()),
        ("# 低钾血症\n\n## 治疗\n\n胰岛素可使钾转入细胞而加重低钾，应口服氯化钾。", "药物治疗", {"氯化钾"}),
        ("# 糖皮质激素\n\n与NSAIDs合用时溃疡的风险增加。", "同义词", set()),
    ],
)
def test_nothing_else_is_stated(project, text, predicate, objects):
    assert {obj for _, stated, obj in edges_of(project, text) if stated == predicate} == objects
