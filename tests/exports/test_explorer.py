import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from kgbuild.exports.explorer import data
from tests.helpers import (
    AWKWARD_NAMES,
    awkward_documents,
    drug_documents,
    fill_store,
    lacking,
    statement,
    write_verdicts,
)

MARKUP = "</script><img src=x onerror=alert(1)><!--"
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@pytest.fixture(scope="module")
def browser():
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not program:
        lacking("the explorer's tests need Chromium")
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET, chromium_sandbox=not is_root)


@pytest.fixture
def explore(browser, workspace):
    """Opens kg/graph.html. The test fails if the page logs an error, opens a dialog or asks for anything."""
    page, faults = browser.new_page(viewport={"width": 1400, "height": 850}, offline=True), []
    page.on("console", lambda message: message.type in ("error", "warning") and faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(error))
    page.on("dialog", lambda dialog: faults.append(dialog.message))
    page.on("request", lambda request: request.url.endswith("/graph.html") or faults.append(request.url))

    def open_page():
        page.goto(Path("kg/graph.html").resolve().as_uri())
        return page

    yield open_page
    page.close()
    assert faults == []


def export(workspace, documents, **options):
    fill_store(documents, **options)
    workspace.ok("export", "--to", "networkx")


def drawn(page):
    return set(page.evaluate("canvas.cy.nodes().map((node) => node.data('label'))"))


def click_node(page, name):
    click(page, "(name) => canvas.cy.nodes().filter((n) => n.data('label') === name)[0].renderedPosition()", name)


def click_edge_to(page, name):
    ending = "canvas.cy.edges().filter((edge) => edge.target().data('label') === name)[0]"
    click(page, f"(name) => {ending}.renderedMidpoint()", name)


def click(page, finder, name):
    page.locator("#canvas").click(position=page.evaluate(finder, name))


def find(page, text):
    page.locator("#search").fill(text)
    page.locator("#matches button").first.click()


def test_which_drugs_treat_asthma_and_where_it_says_so(workspace, explore):
    treatments = [statement("支气管哮喘", "药物治疗", drug) for drug in ("沙丁胺醇", "布地奈德", "茶碱")]
    symptoms = [statement("支气管哮喘", "临床表现", name, types=("疾病", "症状")) for name in ("喘息", "胸闷", "咳嗽")]
    export(workspace, {"呼吸/支气管哮喘.md": treatments + symptoms})
    page = explore()
    assert 5 < len(drawn(page)) < 50
    find(page, "支气管哮喘")
    drugs = page.locator("section", has_text="药物治疗 drug treatment")
    drugs.locator("summary", has_text="沙丁胺醇").click()
    quote = drugs.locator("details[open] blockquote").first
    expect(quote).to_contain_text("呼吸/支气管哮喘.md")
    expect(quote.locator("mark.subject")).to_contain_text("哮喘")
    expect(quote.locator("mark.object")).to_have_text("沙丁胺醇")


@pytest.fixture
def page(workspace, explore):
    statements = [
        statement("𬌗肺炎", "药物治疗", "青霉素", score=0.95),
        statement("𬌗肺炎", "药物治疗", "红霉素", "possible", score=0.6),
        statement("𬌗肺炎", "临床表现", "发热", types=("疾病", "症状")),
        statement("SF", "药物治疗", "青霉素")._replace(full_subject="猩红热"),
    ]
    export(workspace, {"a.txt": statements})
    return explore()


def test_search_by_alias_with_the_keyboard(page):
    page.locator("#search").fill("ｓｆ")
    page.keyboard.press("Enter")
    expect(page.locator("#panel h2")).to_have_text("猩红热")
    assert drawn(page) == {"猩红热", "青霉素"}
    page.locator("#search").fill("没有这个")
    expect(page.locator("#matches")).to_contain_text("No match")


def test_clicking_a_node_adds_its_neighbours_and_clicking_an_edge_shows_its_evidence(page):
    find(page, "猩红")
    click_node(page, "青霉素")
    assert drawn(page) == {"猩红热", "青霉素", "𬌗肺炎"}
    click_node(page, "𬌗肺炎")
    expect(page.locator("#panel h3")).to_have_text(["药物治疗 drug treatment", "临床表现 presents with"])
    click_edge_to(page, "发热")
    expect(page.locator("#panel mark")).to_have_text(["𬌗肺炎", "发热"])
    expect(page.locator("#panel .place")).to_have_text("a.txt")


def test_filters(page):
    find(page, "肺炎")
    page.get_by_label("症状 symptom").uncheck()
    assert drawn(page) == {"𬌗肺炎", "青霉素", "红霉素"}
    page.locator("#score").fill("0.7")
    assert drawn(page) == {"𬌗肺炎", "青霉素"}
    page.get_by_label("症状 symptom").check()
    page.locator("#predicate").select_option("临床表现")
    assert drawn(page) == {"𬌗肺炎", "发热"}
    expect(page.locator("#panel summary")).to_have_count(1)


def test_documents_names_and_labels_stay_text(workspace, explore):
    hostile = statement("黄疸", MARKUP, MARKUP, types=("__proto__", MARKUP))
    export(workspace, awkward_documents() | {MARKUP: [hostile]}, name=f"</title>{MARKUP}{{{{ 1 }}}}")
    page = explore()
    expect(page.locator("h1")).to_have_text(f"</title>{MARKUP}{{{{ 1 }}}}")
    find(page, "黄疸")
    assert drawn(page) == {"黄疸", MARKUP, *AWKWARD_NAMES}
    page.locator("summary", has_text=MARKUP).click()
    expect(page.locator("blockquote p")).to_have_text([f"黄疸，{MARKUP}", MARKUP])
    expect(page.locator("img")).to_have_count(0)


def test_markup_in_a_quotation_is_shown_as_text(workspace, explore):
    export(workspace, {"a.txt": [statement("肺炎", "药物治疗", "阿莫西林", text=f"肺炎，阿莫西林，{MARKUP}。")]})
    page = explore()
    click_edge_to(page, "阿莫西林")
    expect(page.locator("blockquote")).to_contain_text("</script><img src=x onerror=alert(1)>")


def test_past_its_size_the_page_holds_the_best_supported_part_and_says_so(workspace, explore, monkeypatch):
    monkeypatch.setattr(data, "MOST_EDGES", 300)
    many = [statement("肺炎", "药物治疗", f"药{number}", score=0.9) for number in range(400)]
    repeated = {f"{number}.txt": [statement("肺炎", "药物治疗", "青霉素", score=0.6)] for number in range(8)}
    export(workspace, {"many.txt": many, **repeated, "z.txt": [statement("肺炎", "药物治疗", "青霉素", "negated")]})
    page = explore()
    expect(page.locator("#partial")).to_contain_text("300 best-supported of 401")
    find(page, "肺炎")
    assert len(drawn(page)) < 40
    page.get_by_text("更多 More").click()
    expect(page.locator("summary")).to_have_count(300)
    page.locator("summary", has_text="青霉素").click()
    expect(page.locator("blockquote.negated")).to_have_count(1)
    expect(page.locator("details[open]")).to_contain_text("4 more")


def test_drug_facts_have_english_names_and_all_thirteen_types_a_colour_of_the_palette(workspace, explore):
    others = ["手术治疗", "其他治疗", "检查", "部位", "社会学", "流行病学", "预后", "其他"]
    export(
        workspace,
        drug_documents() | {"b.txt": [statement("痛风", "病因", kind, types=("疾病", kind)) for kind in others]},
    )
    page = explore()
    assert page.evaluate("new Set(canvas.graph.types.map((type) => canvas.graph.colour(type))).size") == 13
    assert page.evaluate("canvas.graph.types.every((type) => PALETTE.includes(canvas.graph.colour(type)))")
    find(page, "氢氯噻嗪")
    assert set(page.locator("#panel h3").all_text_contents()) == {
        "禁忌 contraindicated in",
        "慎用 use with caution in",
        "不良反应 adverse reaction",
        "相互作用 interacts with",
        "所属类别 drug class",
        "用法用量 dosage and use",
    }
    page.get_by_label("人群 group of people").uncheck()
    page.get_by_label("用法 dosage").and_(page.get_by_role("checkbox")).uncheck()
    assert drawn(page) == {"氢氯噻嗪", "痛风", "低钾血症", "地高辛", "噻嗪类利尿剂"}


def test_an_empty_graph(workspace, explore):
    export(workspace, {"a.txt": []})
    expect(explore().locator("#panel")).to_contain_text("no edges")


def test_verdicts_and_the_other_side_of_a_dispute_are_shown(workspace, explore):
    harm = statement("普萘洛尔", "禁忌", "哮喘", text="哮喘患者禁用。")
    fill_store(
        {"a.txt": [statement("哮喘", "药物治疗", "普萘洛尔"), statement("哮喘", "药物治疗", "氨茶碱", score=0.2), harm]}
    )
    verdicts = [("哮喘", "药物治疗", "孟鲁司特", "accept", MARKUP), ("哮喘", "药物治疗", "氨茶碱", "accept")]
    workspace.ok("review", write_verdicts(*verdicts))
    page = explore()
    click_node(page, "哮喘")
    shown = {
        "孟鲁司特": f"Added by a person · {MARKUP}",
        "氨茶碱": "Accepted by a person",
        "普萘洛尔": "哮喘患者禁用。",
    }
    for name, words in shown.items():
        row = page.locator("details", has_text=name).first
        row.locator("summary").click()
        expect(row).to_contain_text(words)
