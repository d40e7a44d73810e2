import pytest

from kgbuild.datasets.passages import read_text
from kgbuild.documents.excerpts import outlined
from kgbuild.documents.outline.context import headings_to_read
from kgbuild.extraction.passages import cut_passages


@pytest.mark.parametrize(
    ("path", "read"),
    [
        ("", ""),
        ("指南 注释 甲 乙 丙", "指南 注释 甲 乙 丙"),
        ("指南 甲 乙 丙 丁 戊 己", "指南 丙 丁 戊 己"),
        ("指南 甲 乙 丙 注释 丁", "指南 甲 乙 丙 丁"),
        ("指南 甲 要点提示 乙 推荐意见3 丙", "指南 甲 乙 推荐意见3 丙"),
        ("规范 痛风 治疗原则 甲 乙 丙", "规范 痛风 甲 乙 丙"),
        ("规范 痛风 禁用药物 甲 乙 丙", "规范 禁用药物 甲 乙 丙"),
        ("规范 痛风 治疗原则 肾结石 乙 丙", "规范 治疗原则 肾结石 乙 丙"),
    ],
)
def test_the_title_and_the_nearest_four(path, read):
    titles = path.split()
    assert [titles[place] for place in headings_to_read(titles)] == read.split()


@pytest.mark.parametrize(
    ("title", "read"),
    [
        ("痛风防治指南(2018年修订版)", "痛风防治指南"),
        ("痛风诊疗规范 2024", "痛风诊疗规范"),
        ("痛風治療指南（第三版）", "痛風治療指南"),
        ("痛风专家共识（２０２１）", "痛风专家共识"),
        ("痛风诊疗指南（儿童版）", "痛风诊疗指南（儿童版）"),
        ("痛风（2020年）", "痛风（2020年）"),
    ],
)
def test_the_title_is_read_without_its_edition(title, read):
    assert headings_to_read([title, title]) == {0: read, 1: title}


def test_training_and_inference_read_the_same_headings():
    lines = [
        "痛风诊疗指南（2020年版）",
        "第一章 总论",
        "第一节 急性期",
        "一、止痛",
        "（一）口服",
        "1.首选",
        "用秋水仙碱。",
    ]
    headings = [lines[0], "总论", "急性期", "止痛", "口服", "首选"]
    source = outlined("\n".join(lines))
    expected = "痛风诊疗指南@急性期@止痛@口服@首选@用秋水仙碱。"
    assert cut_passages(source, 300, 500, False)[-1].text == expected
    assert read_text({"headings": headings, "body": lines[-1]}, "a") == expected
    assert cut_passages(source, 300, 18, False)[-1].text == "痛风诊疗指南@首选@用秋水仙碱。"
