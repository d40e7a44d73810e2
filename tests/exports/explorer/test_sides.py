"""Denials, disputes, warnings, and the text around a quote."""

from playwright.sync_api import expect

from kgbuild.exports.explorer import selection
from kgbuild.user_tables.verdict_file import read_verdicts
from tests.exports.explorer.browsing import (
    drawn,
    drawn_edges,
    drawn_words,
    export,
    find,
    give,
    listed,
    open_row,
    saved_file,
    title,
)
from tests.helpers import statement

DRUG_FIRST = ("药物", "疾病")
TREATS = statement("痛风", "药物治疗", "阿司匹林", text="痛风，阿司匹林可试用。")
FORBIDS = statement("阿司匹林", "禁忌", "痛风", types=DRUG_FIRST, text="阿司匹林，痛风者禁用。")
CAUTIONS = statement("阿司匹林", "慎用", "痛风", types=DRUG_FIRST, text="阿司匹林，痛风者慎用。")


def test_what_the_documents_deny_is_listed_apart_and_is_not_drawn_as_a_treatment(workspace, explore):
    denial = statement("肺炎", "药物治疗", "利巴韦林", "negated", text="肺炎，利巴韦林无效。")
    export(workspace, {"a.txt": [statement("肺炎", "药物治疗", "青霉素"), denial]})
    page = explore()
    expect(page.locator("#size")).to_have_text("2 节点 nodes · 1 边 edges")
    page.get_by_role("button", name="Denied 1").click()
    assert listed(page) == ["肺炎 → 否定 denied: 药物治疗 drug treatment → 利巴韦林"]
    page.locator("#score").fill("0.95")
    expect(page.locator("#panel")).to_contain_text("hide 1 of 1 facts")
    page.get_by_role("button", name="Show all").click()
    find(page, "肺炎")
    assert drawn(page) == {"肺炎", "青霉素"}
    expect(page.locator("section.denied h3")).to_have_text("文献否定 Denied: 药物治疗 drug treatment")
    expect(page.locator("section.denied .name")).to_have_text("利巴韦林")
    expect(open_row(page, "利巴韦林")).to_contain_text("利巴韦林无效。")
    assert drawn_edges(page, "line-style") == {"药物治疗": ("dotted",)}
    assert "否定 denied: 药物治疗 drug treatment" in drawn_words(page)
    find(page, "利巴")
    assert listed(page) == ["肺炎"]


def test_every_side_of_a_dispute_is_shown_however_many_quotes_one_side_has(workspace, explore):
    def saying(text, assertion="affirmed"):
        return statement("痛风", "药物治疗", "阿司匹林", assertion, text=f"痛风，阿司匹林{text}")

    stating = {f"{number}.txt": [saying(f"可用{number}。")] for number in range(7)}
    blames = statement("痛风", "病因", "阿司匹林", text="痛风，阿司匹林可诱发。")
    denying = [saying("无效。", "negated"), saying("不推荐使用。", "negated")]
    export(workspace, {**stating, "a.txt": denying[:1], "b.txt": [denying[1], FORBIDS, blames]})
    page = explore("#entity=痛风")
    treatment = page.locator("section", has=page.locator("h3", has_text="药物治疗"))
    treatment.locator("summary").click()
    for words in ("可用0。", "无效。", "不推荐使用。", "痛风者禁用。", "可诱发。", "2 more"):
        expect(treatment).to_contain_text(words)
    treatment.locator(".other-side", has_text="禁用").get_by_role("button", name="Review this side").click()
    expect(title(page)).to_have_text("阿司匹林 → 禁忌 contraindicated in → 痛风")
    expect(page.locator(".other-side")).to_contain_text("可用0。")


def test_warnings_look_unlike_treatments_and_a_pair_that_has_both_is_flagged(workspace, explore):
    export(workspace, {"a.txt": [TREATS, FORBIDS, CAUTIONS, statement("痛风", "化疗", "秋水仙碱")]})
    page = explore("#entity=痛风")
    for style in ("line-color", "target-arrow-shape"):
        looks = drawn_edges(page, style)
        assert len({looks["化疗"], looks["禁忌"], looks["慎用"]}) == 3
    colours = page.locator("#panel h3").evaluate_all("(all) => all.map((one) => getComputedStyle(one).color)")
    assert len(set(colours[:3])) == 3
    assert [row.locator(".flag:visible").all_text_contents() for row in page.locator("#panel summary").all()] == [
        ["有争议 disputed", "又列为禁忌 also contraindicated", "又列为慎用 also a caution"],
        ["又列为治疗 also a treatment"],
        ["又列为治疗 also a treatment"],
        [],
    ]
    page.locator(".chips button", has_text="药物治疗").click()
    assert set(drawn_edges(page)) == {"药物治疗", "禁忌", "慎用"}


def test_a_denied_warning_is_no_warning(workspace, explore):
    export(workspace, {"a.txt": [TREATS, FORBIDS._replace(assertion="negated")]})
    expect(explore("#entity=痛风").locator("#panel :is(.forbids, .disputed)")).to_have_count(0)


def test_neither_a_filter_nor_the_size_of_the_page_hides_a_warning(workspace, explore, monkeypatch):
    monkeypatch.setattr(selection, "MOST_EDGES", 1)
    export(workspace, {"a.txt": [TREATS, CAUTIONS._replace(score=0.55), statement("痛风", "病因", "酒", score=0.7)]})
    page = explore("#entity=痛风&score=0.8")
    expect(page.locator("#partial")).to_contain_text("2 best-supported of 3")
    treatment = open_row(page, "阿司匹林")
    expect(treatment.locator("summary")).to_contain_text("also a caution")
    expect(treatment).to_contain_text("痛风者慎用。")


def test_a_quote_shows_no_markup_and_its_verdict_still_names_it(project, explore):
    project.write({"a.md": "##### 肺炎\n\n死亡率约 $1.3\\%$ 。**首选**阿莫西林治疗 $7\\sim 10$ 天。\n"})
    project.ok("run", "corpus")
    page = explore("#entity=肺炎")
    quote = give(page, "阿莫西林", "Accept").locator("blockquote p").first
    expect(quote).to_have_text("【肺炎】肺炎\n死亡率约1.3%。首选阿莫西林治疗7～10天。")
    (verdict,) = read_verdicts(saved_file(page))
    assert (
        verdict.evidence
        == next(edge for edge in project.edges() if edge["object"] == "阿莫西林")["evidence"][0]["text"]
    )


def test_all_text_has_a_contrast_of_4_5(workspace, explore):
    limited = statement("痛风", "药物治疗", "秋水仙碱", "possible", when="急性期", grade="首选")
    denied = statement("痛风", "药物治疗", "秋水仙碱", "negated", when="孕妇")
    export(workspace, {"a.txt": [TREATS, FORBIDS, CAUTIONS, limited], "b.txt": [denied]})
    page = explore("#entity=痛风")
    give(page, "秋水仙碱", "Accept")
    faint = """() => {
      const channels = (colour) => colour.match(/[\\d.]+/g).map(Number);
      const linear = (value) => (value <= 10 ? value / 3294 : (value / 269 + 0.0521) ** 2.4);
      const light = ([r, g, b]) => 0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b) + 0.05;
      const ground = (part) => {
        const colour = channels(getComputedStyle(part).backgroundColor);
        return colour[3] === 0 ? ground(part.parentElement) : colour;
      };
      return [...document.querySelectorAll("body *")].filter((part) => {
        const ratio = light(ground(part)) / light(channels(getComputedStyle(part).color));
        return part.checkVisibility() && part.textContent && Math.max(ratio, 1 / ratio) < 4.5;
      }).map((part) => part.textContent);
    }"""
    assert page.evaluate(faint) == []


def test_a_quote_stands_in_the_text_around_it(project, explore):
    far, before, after = (
        "𠮷😀应当先评估病情的轻重，再决定在门诊治疗还是住院治疗，并且在用药之前仔细询问以往的用药情况。",
        "以下内容仅供参考。",
        "疗程为<7天。",
    )
    project.write({"a.md": f"# 肺炎\n\n{far}{before}首选阿莫西林治疗。{after}\n"})
    project.ok("run", "corpus")
    quote = open_row(explore("#entity=肺炎"), "阿莫西林").locator("blockquote")
    expect(quote.locator(".quoted")).to_have_text("首选阿莫西林治疗。")
    expect(quote.locator("mark")).to_have_text(["肺炎", "首选", "阿莫西林"])
    expect(quote).to_contain_text(f"{before}首选阿莫西林治疗。{after}")
    expect(quote).not_to_contain_text(far)
    quote.get_by_role("button", name="More context").click()
    expect(quote.locator(".before")).to_contain_text(far + before)
