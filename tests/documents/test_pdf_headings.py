import pytest

from tests.documents.pdf_files import FILLER, Pdf, wrap


@pytest.fixture
def paths(sections):
    """Each entry is a paragraph, or a line with its options. Gives the headings over each paragraph that has a ★."""

    def paths(*entries, pdf=None):
        pdf, y = pdf or Pdf(), 90
        for entry in (*entries, FILLER * 6):
            if isinstance(entry, str):
                y = pdf.lines(70, y, wrap(entry, 40))
                continue
            text, options = entry[0], dict(entry[1])
            if (level := options.pop("bookmark", None)) is not None:
                pdf.canvas.bookmarkPage(text)
                pdf.canvas.addOutlineEntry(text, text, level)
            rest = options.pop("then", "")
            baseline = y + options.pop("lower", 8)
            pdf.text(pdf.text(options.pop("x", 70), baseline, text, **options), baseline, rest)
            y += 28
        return [path for text, path in sections("a.pdf", pdf.saved()).items() if "★" in text]

    return paths


def said(number):
    return f"★这是第{number}段正文，它不是标题。"


def test_levels_follow_size_and_weight(paths):
    assert paths(
        ("常见病诊疗指南", {"size": 20}),
        ("肺炎", {"size": 14}),
        ("治疗", {"bold": True}),
        said(1),
        ("预防", {"bold": True}),
        said(2),
        ("痛\u3000\u3000风", {"size": 14}),
        said(3),
    ) == ["常见病诊疗指南 > 肺炎 > 治疗", "常见病诊疗指南 > 肺炎 > 预防", "常见病诊疗指南 > 痛风"]


def test_bookmarks_give_levels_that_the_type_does_not_show(paths):
    assert paths(("肺炎", {"bookmark": 0}), ("治疗", {"bookmark": 1}), said(1), ("痛风", {"bookmark": 0}), said(2)) == [
        "肺炎 > 治疗",
        "痛风",
    ]


def test_decimal_numbers_nest_and_may_run_into_their_text(paths):
    assert paths(
        ("1 肺炎", {"bold": True}),
        ("1.1 治疗", {"bold": True}),
        ("1.1.1 ACEI的用法", {"bold": True}),
        ("1.1.1.1 剂量", {"bold": True, "then": "从小剂量开始★，逐渐加量。"}),
        ("1.2 预防", {"bold": True}),
        "40.3%的患者有发热★。",
        "2.5 mg为起始剂量★。",
        ("2 痛风", {"bold": True}),
        said(1),
    ) == ["肺炎 > 治疗 > ACEI的用法 > 剂量", "肺炎 > 预防", "肺炎 > 预防", "痛风"]


def test_a_labels_bold_lines_lie_under_its_brackets(paths):
    assert paths(
        ("某某片说明书", {"size": 15, "x": 230}),
        ("请仔细阅读说明书并在医师指导下使用", {"x": 185}),
        ("【用法用量】", {"bold": True}),
        ("肝损伤", {"bold": True}),
        said(1),
        ("肾损伤", {"bold": True}),
        said(2),
        ("【禁忌】", {"bold": True, "then": "孕妇禁用★。"}),
    ) == ["某某片说明书 > 用法用量 > 肝损伤", "某某片说明书 > 用法用量 > 肾损伤", "某某片说明书 > 禁忌"]


def test_brackets_that_come_again_lie_under_each_numbered_drug(paths):
    aspect = ("【禁忌】", {"bold": True})
    assert paths(("1. 阿莫西林", {}), aspect, said(1), ("2. 头孢曲松", {}), aspect, said(2)) == [
        "阿莫西林 > 禁忌",
        "头孢曲松 > 禁忌",
    ]


def test_an_abstract_and_its_authors_head_nothing(paths):
    assert paths(
        ("·指南·", {"size": 14, "x": 420}),
        ("肺炎诊治指南", {"size": 20}),
        ("某医学会呼吸病学分会", {"bold": True}),
        ("【摘要】", {"bold": True, "then": "本指南讲肺炎。"}),
        ("【关键词】", {"bold": True, "then": "肺炎；指南"}),
        ("一、定义", {}),
        said(1),
    ) == ["肺炎诊治指南 > 定义"]


def test_a_bold_word_and_a_wide_blank_open_a_section(paths):
    entries = [(title, {"bold": True, "then": f"\u3000{said(title)}"}) for title in ("病因", "治疗")]
    assert paths(("痛风", {"bold": True}), *entries) == ["痛风 > 病因", "痛风 > 治疗"]


def test_bold_sentences_are_no_headings(paths):
    assert paths(("警告", {"size": 14}), ("本品可以引起严重的过敏反应。", {"bold": True}), said(1)) == ["警告"]


def test_a_heading_that_fills_its_line_takes_no_text_with_it(paths):
    title = "血压控制与血脂控制" * 4
    assert paths(FILLER * 2, f"一、{title}", said(1) + FILLER * 2) == [title]


@pytest.mark.parametrize("title", ["分类", "年度评估", "周围神经病变", "个体化治疗", "D-二聚体"])
def test_a_title_may_begin_like_a_unit(paths, title):
    assert paths("2.1 病因", said(1), f"2.2 {title}", said(2), "2.3 年后复查。", said(3)) == ["病因", title, title]


def test_a_title_may_begin_with_a_degree(paths):
    entries = ("一、目标", said(1), "二、一级预防", said(2), "二、三级预防都不可少。", said(3))
    assert paths(*entries) == ["目标", "一级预防", "一级预防"]


def test_an_appendix_ends_the_last_chapter(paths):
    entries = ("第九章 痛风", "一、治疗", "附件：未见异常", said(1), "附录A 常用降压药", said(2))
    first, second = paths(*entries)
    assert (first.split(" > ")[:2], second) == (["痛风", "治疗"], "常用降压药")


def test_a_bold_line_after_a_colon_is_a_heading_though_the_line_above_is_full(paths):
    lead_in = (FILLER * 3)[:77] + "："
    assert paths(lead_in, ("药物治疗", {"bold": True, "lower": 0}), said(1)) == ["药物治疗"]
