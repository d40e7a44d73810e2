import re

import pytest

from kgbuild.core.meanings import bundled_meanings
from kgbuild.documents.document import verbatim
from kgbuild.documents.readers.plain import parse_text
from kgbuild.extraction.collector import StatementCollector
from kgbuild.extraction.findings import Analysis, Finding, FoundQualifier
from kgbuild.extraction.shared_words import full_names


@pytest.mark.parametrize(
    ("marked", "names"),
    [
        ("[心、肾功能不全者]慎用", "心功能不全者 肾功能不全者"),
        ("用于严重心、[肝功能不全]", "严重心功能不全 严重肝功能不全"),
        ("可治疗[急、慢性支气管炎]", "急性支气管炎 慢性支气管炎"),
        ("[輕度或中度貧血]", "轻度貧血 中度貧血"),
        ("[中、重度肝和（或）肾损害]", "中度肝损害 中度肾损害 重度肝损害 重度肾损害"),
        ("禁用于Ⅱ、[Ⅲ度房室传导阻滞]", "Ⅱ度房室传导阻滞 Ⅲ度房室传导阻滞"),
        ("选[第二、三代头孢菌素]", "第二代头孢菌素 第三代头孢菌素"),
        ("查[血、尿、便常规]", "血常规 尿常规 便常规"),
        ("预防[甲]、丙型肝炎", ""),
        ("可见恶心、[肝功能异常]", None),
        ("[脂肪肝、肾功能不全]", None),
        ("1、[2型糖尿病]的治疗", None),
        ("[水、电解质紊乱]", None),
        ("[肝、肾功能不全及贫血]", None),
        ("分为[急性、慢性]", None),
        ("[重型、中度贫血]", None),
    ],
)
def test_a_name_is_completed_only_where_that_is_sure(marked, names):
    found = full_names(re.sub(r"[\[\]]", "", marked), (marked.index("["), marked.index("]") - 1))
    assert (found and " ".join(found.names)) == names


def test_each_full_name_gets_a_statement_with_the_whole_words_and_the_qualifiers():
    text = "老年人有心、肾功能不全时慎用地高辛。"
    when = FoundQualifier("when", (0, 3), 1)
    found = [
        Finding((14, 17), "药物", "慎用", place, "疾病", 1, (0, len(text)), qualifiers=(when,))
        for place in [(4, 5), (6, 11)]
    ]
    collector = StatementCollector(parse_text(text), bundled_meanings())
    collector.add(verbatim(text, 0), Analysis(found, [], 0))
    assert [
        (one.object, one.source["object_text"], one.source["qualifiers"][0]["text"]) for one in collector.statements()
    ] == [("心功能不全", "心、肾功能不全", "老年人"), ("肾功能不全", "心、肾功能不全", "老年人")]
