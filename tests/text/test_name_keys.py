import random

import pytest

from kgbuild.text.name_keys import name_key, name_keys

SAME = [
    "β受体阻滞剂 β-受体阻滞剂 β受体阻断剂 β－受体阻断药 β阻滞剂 β受体拮抗剂 β肾上腺素受体阻滞药",
    "β2受体激动剂 β₂-受体激动药",
    "2型糖尿病 Ⅱ型糖尿病 II型糖尿病 二型糖尿病 ２型糖尿病",
    "糖尿病2型 糖尿病（Ⅱ型） 糖尿病【2型】",
    "二度Ⅰ型房室传导阻滞 Ⅱ度I型房室传导阻滞",
    "肾病综合征 肾病综合症 腎病綜合症",
    "吉兰-巴雷综合征 吉兰—巴雷综合征 吉兰巴雷综合征",
    "25(OH)D 25-（OH）D 25[OH]D",
    "核苷(酸)类似物 核苷［酸］类似物",
    "IL-6 il6",
    "CT ct ＣＴ",
    "HbA1c HBA1C",
    "他汀类 他汀类药 他汀类药物",
    "甲状腺功能亢进症 甲状腺机能亢进",
    "不稳定型心绞痛 不稳定性心绞痛 不稳定心绞痛",
    "糖尿病肾病 糖尿病性肾病",
    "慢性乙型肝炎 慢性乙型病毒性肝炎",
    "帕金森病 帕金森氏病",
    "每次1-2片 每次1～2片",
]
APART = [
    "1型糖尿病 2型糖尿病 Ⅲ型糖尿病 Ⅳ型糖尿病 Ⅵ型糖尿病 糖尿病",
    "急性肾炎 慢性肾炎 肾炎",
    "肝炎 病毒性肝炎 乙型肝炎 丙型肝炎",
    "黑尿 黑尿症",
    "左心衰 右心衰",
    "MG Mg",
    "APL aPL",
    "β受体阻滞剂 β1受体阻滞剂 α受体阻滞剂 β受体激动剂",
    "泼尼松 泼尼松龙 泼尼松（龙）",
    "1-2片 12片 1(2)片 (1)2片",
    "I-II级 12级 十二级",
    "HBsAg(-)者 HBsAg(+)者 HBsAg者",
    "HER2-乳腺癌 HER2+乳腺癌 HER2乳腺癌",
    "T值-2.5 T值2.5",
    "HIV型 H4型 HI5型",
    "氟康唑 氟康唑滴眼液",
    "10⁹ 109",
]


@pytest.mark.parametrize("names", SAME)
def test_ways_of_writing_one_name_have_one_key(names):
    assert len(set(map(name_key, names.split()))) == 1


@pytest.mark.parametrize("names", APART)
def test_names_of_different_things_have_different_keys(names):
    assert len(set(map(name_key, names.split()))) == len(names.split())


def test_a_key_is_its_own_key_and_owes_nothing_to_the_names_beside_it():
    parts = [*"-()[]“~ \n12.IiVvⅡ一十型期氏病类药物MgCTβ", "阻断药", "受体", "功能亢进", "症", "病人", "梗塞", "脑"]
    rng = random.Random(0)
    names = ["".join(rng.choices(parts, k=rng.randint(0, 6))) for _ in range(5000)]
    keys = name_keys(names)
    assert keys == list(map(name_key, names))
    assert name_keys(keys) == keys
