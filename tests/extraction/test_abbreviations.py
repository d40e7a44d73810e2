import random
import re

import pytest

from kgbuild.core.meanings import bundled_meanings
from kgbuild.extraction.abbreviations import definitions
from kgbuild.extraction.glossary import Glossary
from kgbuild.extraction.names import is_a_fragment, is_a_modifier, is_a_name
from kgbuild.model.candidates import Mention

FULL = "甲状腺功能亢进症"
NAMES = {
    "疾病": f"{FULL} hyperthyroidism 甲亢 肺栓塞 PE embolism DVT "
    "心房颤动 房颤 多囊肾 ADPKD 综合征 支原体肺炎 肺炎 直肠癌 CRC",
    "药物": "烷化剂 CTX 质子泵抑制剂 PPI 地塞米松 CTD Dex",
    "检查": "CT",
}
DISEASE = ("疾病",)


def defined(text):
    entities = [
        Mention(*found.span(), name, (kind,), 0.5 + len(name) / 100)
        for kind, names in NAMES.items()
        for name in names.split()
        for found in re.finditer(name, text)
    ]
    return {text[slice(*short)]: text[slice(*full)] for short, full, _ in definitions(text, entities)}


@pytest.mark.parametrize(
    "text",
    [
        f"{FULL}（hyperthyroidism），简称甲亢，是一种病。",
        f"{FULL}（hyperthyroidism，简称甲亢）",
        f"{FULL}(hyperthyroidism)简称为甲亢。",
        f"{FULL}（以下简称“甲亢”）",
        f"{FULL}（下称甲亢）",
        f"{FULL}（甲亢）",
        f"{FULL}，临床上常简称甲亢指甲状腺激素过多。",
        f"{FULL}简称甲亢是常见病。",
        f"{FULL}，簡稱甲亢。",
        f"{FULL}（简称HT、甲亢）",
        f"甲亢是{FULL}的简称。",
        f"甲亢，全称为{FULL}。",
    ],
)
def test_a_short_name_however_it_is_defined(text):
    assert defined(text)["甲亢"] == FULL
    assert set(defined(text).values()) == {FULL}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("肺栓塞（embolism，PE）", {"embolism": "肺栓塞", "PE": "肺栓塞"}),
        ("PE(肺栓塞)", {"PE": "肺栓塞"}),
        ("肺栓塞简称肺栓，", {"肺栓": "肺栓塞"}),
        ("（2）质子泵抑制剂（PPI）", {"PPI": "质子泵抑制剂"}),
        ("地塞米松（Dex）", {"Dex": "地塞米松"}),
        ("肺栓塞（CT）", {}),
        ("肺栓塞（PE，DVT）", {}),
        ("肺栓塞（如PE）", {}),
        ("烷化剂（CTX）", {}),
        ("沙利度胺+地塞米松（CTD）", {}),
        ("成人多囊肾（ADPKD）", {}),
        ("结肠癌与直肠癌（CRC）", {}),
        ("支原体肺炎（肺炎）", {}),
        ("血压升高的综合征，简称高血压。", {}),
        ("甲亢是心房颤动的病因（之一）。", {}),
    ],
)
def test_what_else_counts_as_a_definition(text, expected):
    assert defined(text) == expected


def test_definitions_cut_real_stretches_of_any_text():
    parts = [FULL, "甲亢", "PE", "肺栓塞", "简称", "全称", "的简称", *"（）()，、或是“” \n"]
    rng = random.Random(0)
    texts = ["".join(rng.choices(parts, k=rng.randint(1, 9))) for _ in range(2000)]
    pairs = [pair for text in texts for pair in defined(text).items()]
    assert pairs
    assert all(len(short) > 1 and len(full) > 1 and "\n" not in short for short, full in pairs)


def test_a_redefined_abbreviation_changes_its_meaning_from_there_on():
    glossary = Glossary(100, bundled_meanings())
    glossary.define(10, "AS", "强直性脊柱炎", DISEASE)
    assert glossary.expand("AS", "疾病", 0) == "强直性脊柱炎"
    glossary.define(50, "AS", "主动脉瓣狭窄", DISEASE)
    assert [glossary.expand("AS", "疾病", offset) for offset in (0, 20, 60)] == ["AS", "强直性脊柱炎", "主动脉瓣狭窄"]


def test_an_abbreviation_keeps_its_letter_case():
    glossary = Glossary(100, bundled_meanings())
    glossary.define(0, "MG", "重症肌无力", DISEASE)
    assert [glossary.expand(name, "疾病", 9) for name in ("ＭＧ", "Mg", "mg")] == ["重症肌无力", "Mg", "mg"]


def test_far_away_in_a_book_only_a_safe_short_name_holds():
    glossary = Glossary(400_000, bundled_meanings())
    glossary.define(0, "COP", "隐源性机化性肺炎", DISEASE)
    glossary.define(0, "激素", "全身用糖皮质激素", ("药物",))
    glossary.define(0, "慢阻肺", "慢性阻塞性肺疾病", DISEASE)
    uses = [("COP", "症状"), ("COP", "其他治疗"), ("激素", "药物"), ("慢阻肺", "疾病")]
    assert [glossary.expand(*use, 300_000) for use in uses] == ["隐源性机化性肺炎", "COP", "激素", "慢性阻塞性肺疾病"]
    assert glossary.expand("激素", "药物", 500) == "全身用糖皮质激素"


def test_the_model_and_the_rules_together_make_one_node_of_a_short_name(project):
    text = f"{FULL}（hyperthyroidism），简称甲亢。\n\n甲亢首选甲巯咪唑治疗。\n\n"
    text += "重症肌无力（MG）首选溴吡斯的明。\n\n低镁血症应检查血清Mg。"
    project.write({"a.txt": text})
    project.ok("run", "corpus")
    assert (FULL, "药物治疗", "甲巯咪唑") in project.facts()
    assert "甲巯咪唑" in project.ok("show", "甲亢").out
    assert "低镁血症" not in project.ok("show", "重症肌无力").out


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("«青霉素G2»40万U", True),
        ("«CsA5»mg/kg", True),
        ("泼尼松（«龙»）", True),
        ("«维生素B12»缺乏", False),
        ("补充«钙»和锌", False),
        ("«654-2»等", False),
    ],
)
def test_a_drug_that_is_cut_out_of_something_else_is_a_fragment(marked, expected):
    assert is_a_fragment(re.sub("[«»]", "", marked), marked.index("«"), marked.index("»") - 1, "drug") is expected


def test_numbers_loose_ends_and_bare_modifiers_are_no_nodes():
    assert [name for name in ("5.8", "、腹痛", "一些小的", "间皮瘤（", "5.8%", "心态平和") if is_a_name(name)] == [
        "5.8%",
        "心态平和",
    ]
    assert [name for name in ("恶性", "Ⅱ型", "恶性肿瘤", "Ⅱ型呼吸衰竭") if is_a_modifier(name, "disease")] == [
        "恶性",
        "Ⅱ型",
    ]
