from playwright.sync_api import expect

from kgbuild.exports.explorer import selection
from tests.exports.explorer.browsing import MARKUP, click_edge_to, click_node, downloaded, drawn, export, find, open_row
from tests.helpers import AWKWARD_NAMES, awkward_documents, drug_documents, fill_store, statement, write_verdicts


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


def test_clicking_a_node_adds_its_neighbours_and_clicking_an_edge_shows_its_evidence(page):
    find(page, "猩红")
    click_node(page, "青霉素")
    assert drawn(page) == {"猩红热", "青霉素", "𬌗肺炎"}
    click_node(page, "𬌗肺炎")
    expect(page.locator("#panel h3")).to_have_text(["药物治疗 drug treatment", "临床表现 presents with"])
    click_edge_to(page, "发热")
    expect(page.locator("#panel mark")).to_have_text(["𬌗肺炎", "发热"])
    expect(page.locator("#panel .place")).to_have_text("a.txt")


def test_documents_names_and_labels_stay_text(workspace, explore):
    hostile = statement("黄疸", MARKUP, MARKUP, types=("__proto__", MARKUP))
    export(workspace, awkward_documents() | {MARKUP: [hostile]}, name=f"</title>{MARKUP}{{{{ 1 }}}}")
    page = explore()
    expect(page.locator("h1")).to_have_text(f"</title>{MARKUP}{{{{ 1 }}}}")
    find(page, "黄疸")
    assert drawn(page) == {"黄疸", MARKUP, *AWKWARD_NAMES}
    page.locator("summary", has_text=MARKUP).click()
    expect(page.locator("blockquote p")).to_have_text([f"黄疸，{MARKUP}", MARKUP])
    page.reload()
    expect(page.locator("blockquote p")).to_have_text([f"黄疸，{MARKUP}", MARKUP])
    expect(page.locator("img")).to_have_count(0)


def test_markup_in_a_quotation_is_shown_as_text(workspace, explore):
    export(workspace, {"a.txt": [statement("肺炎", "药物治疗", "阿莫西林", text=f"肺炎，阿莫西林，{MARKUP}。")]})
    page = explore()
    click_edge_to(page, "阿莫西林")
    expect(page.locator("blockquote")).to_contain_text("</script><img src=x onerror=alert(1)>")


def test_past_its_size_the_page_holds_the_best_supported_part_and_says_so(workspace, explore, monkeypatch):
    monkeypatch.setattr(selection, "MOST_EDGES", 300)
    many = [statement("肺炎", "药物治疗", f"药{number}", score=0.9) for number in range(400)]
    repeated = {f"{number}.txt": [statement("肺炎", "药物治疗", "青霉素", score=0.6)] for number in range(8)}
    export(workspace, {"many.txt": many, **repeated, "z.txt": [statement("肺炎", "药物治疗", "青霉素", "negated")]})
    page = explore()
    expect(page.locator("#partial")).to_contain_text("300 best-supported of 401")
    find(page, "肺炎")
    assert len(drawn(page)) < 40
    page.get_by_text("更多 More").click()
    expect(page.locator("#panel summary")).to_have_count(300)
    page.locator("summary", has_text="青霉素").click()
    expect(page.locator("blockquote.negated")).to_have_count(1)
    expect(page.locator("#panel details[open]")).to_contain_text("3 more")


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
    page = explore()
    expect(page.locator("#panel")).to_contain_text("no edges")
    assert downloaded(page, "Save picture").read_bytes().startswith(b"\x89PNG")


def test_stored_verdicts_are_shown(workspace, explore):
    fill_store({"a.txt": [statement("哮喘", "药物治疗", "氨茶碱", score=0.2)]})
    verdicts = [("哮喘", "药物治疗", "孟鲁司特", "accept", MARKUP), ("哮喘", "药物治疗", "氨茶碱", "accept")]
    workspace.ok("review", write_verdicts(*verdicts))
    page = explore()
    click_node(page, "哮喘")
    shown = {
        "孟鲁司特": f"In the graph: 已接受 accepted · {MARKUP}",
        "氨茶碱": "In the graph: 已接受 accepted",
    }
    for name, words in shown.items():
        expect(open_row(page, name)).to_contain_text(words)
    expect(page.locator(".origin")).to_have_text("人工添加 Added by a person")


def test_the_page_says_what_its_facts_and_signs_are(page):
    expect(page.get_by_text("machine-extracted")).to_be_in_viewport()
    for sign, words in {"0.85": "confidence", "×5": "5 quotes", "←": "to this one", "【】": "heading"}.items():
        meaning = page.locator(f"dt:text-is('{sign}') + dd")
        expect(meaning).to_contain_text(words)
        expect(meaning).to_be_in_viewport()
