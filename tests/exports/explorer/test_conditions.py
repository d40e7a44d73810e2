"""Qualifiers and exceptions stand beside their fact, wherever it is shown."""

from playwright.sync_api import expect

from tests.exports.explorer.browsing import click_edge_to, drawn_words, export, give, open_row, row
from tests.helpers import statement


def test_a_conditional_fact_never_looks_general(workspace, explore):
    first = statement("高血压", "药物治疗", "ACEI", when=["合并糖尿病", "成人"], grade="首选")
    export(
        workspace, {"a.txt": [first], "b.txt": [statement("高血压", "药物治疗", "ACEI", when="合并心衰", score=0.8)]}
    )
    page = explore("#entity=高血压")
    notes = ["仅限 only when 合并糖尿病 + 成人（级别：首选）", "仅限 only when 合并心衰"]
    expect(page.locator("summary .note")).to_have_text(notes)
    assert drawn_words(page)[2:5] == ["ACEI", "仅限 合并糖尿病 + 成人（级别：首选）", "仅限 合并心衰"]
    expect(give(page, "ACEI", "Accept").locator("mark.condition")).to_have_text(["合并糖尿病", "成人", "合并心衰"])
    for go in (lambda: click_edge_to(page, "ACEI"), page.locator("#verdicts").click):
        go()
        expect(page.locator("#panel .note")).to_have_text(notes)


def test_a_plain_statement_shows_beside_a_limited_or_graded_one(workspace, explore):
    def banned(name, **way):
        return statement("阿司匹林", "禁忌", name, types=("药物", "疾病"), **way)

    export(
        workspace,
        {
            "a.txt": [banned("溃疡"), banned("哮喘")],
            "b.txt": [banned("溃疡", grade="相对禁忌"), banned("哮喘", when="儿童")],
        },
    )
    page = explore("#entity=阿司匹林")
    assert set(row(page, "溃疡").locator(".note").all_text_contents()) == {"一般情况 in general ", "级别：相对禁忌"}
    expect(row(page, "哮喘").locator(".note")).to_have_text(["亦见于 also when 儿童"])


def test_a_ban_or_denial_for_other_patients_is_an_exception_and_no_dispute(workspace, explore):
    against = [
        statement("卡托普利", "禁忌", "高血压", types=("药物", "疾病"), when="妊娠"),
        statement("高血压", "药物治疗", "卡托普利", "negated", when="高钾血症"),
    ]
    export(workspace, {"a.txt": [statement("高血压", "药物治疗", "卡托普利")], "b.txt": against})
    page = explore("#entity=高血压")
    treatment = page.locator("section", has=page.locator("h3", has_text="药物治疗"))
    expect(treatment.locator(".note")).to_have_text(["例外 except 高钾血症：文献否定", "例外 except 妊娠：禁忌"])
    expect(page.locator("#panel .flag")).to_have_count(0)
    assert {"例外 高钾血症：文献否定", "例外 妊娠：禁忌"} <= set(drawn_words(page))
    treatment.locator("summary").click()
    expect(treatment.locator(".other-side mark.condition")).to_have_text(["高钾血症", "妊娠"])


def test_each_way_has_its_quote_however_many_there_are(workspace, explore):
    plain = {f"{n}.txt": [statement("肺炎", "药物治疗", "青霉素")] for n in range(6)}
    limited = {f"w{n}.txt": [statement("肺炎", "药物治疗", "青霉素", score=0.6, when=f"第{n}型")] for n in range(7)}
    export(workspace, plain | limited)
    opened = open_row(explore("#entity=肺炎"), "青霉素")
    expect(opened.locator(".note").last).to_contain_text("4 more cases")
    opened.get_by_role("button", name="Further quotes").click()
    expect(opened.locator("mark.condition")).to_have_text([f"第{n}型" for n in range(7)])


def test_a_dose_shows_whom_it_is_for_even_where_the_model_found_no_condition(workspace, explore):
    def dose(amount, **more):
        return statement("泼尼松", "用法用量", amount, types=("药物", "用法"), **more)

    bare = dose("每日60mg", text="急性白血病患者，泼尼松每日60mg。")
    bare.source.update(subject_span=(8, 11), object_span=(11, 17))
    export(workspace, {"a.txt": [dose("每日20mg", when="哮喘"), bare]})
    page = explore("#entity=泼尼松")
    expect(row(page, "每日20mg").locator(".note")).to_have_text("仅限 only when 哮喘")
    expect(row(page, "每日60mg").locator(".note")).to_have_text("原文 text “急性白血病患者，泼尼松…”")
