"""Filters and search."""

from pathlib import Path

from playwright.sync_api import expect

from tests.exports.explorer.browsing import click_node, drawn, drawn_words, export, find, listed, open_row, row, title
from tests.helpers import fill_store, statement

SYMPTOM = ("疾病", "症状")


def test_each_filter_and_the_reset(page):
    find(page, "肺炎")
    page.get_by_label("症状 symptom").uncheck()
    assert drawn(page) == {"𬌗肺炎", "青霉素", "红霉素"}
    page.locator("#score").fill("0.7")
    assert drawn(page) == {"𬌗肺炎", "青霉素"}
    expect(page.locator("#panel")).to_contain_text("hide 2 of 3 facts")
    page.get_by_label("症状 symptom").check()
    page.locator("#predicate").select_option("临床表现")
    assert (drawn(page), listed(page)) == ({"𬌗肺炎", "发热"}, ["发热"])
    page.get_by_label("药物 drug", exact=True).uncheck()
    page.get_by_role("button", name="Reset").click()
    assert drawn(page) == {"𬌗肺炎", "青霉素", "红霉素", "发热"}
    expect(page.locator("#legend input:not(:checked)")).to_have_count(0)
    expect(page.locator("#predicate")).to_have_value("")
    expect(page.locator("#score")).to_have_value("0.5")


def test_ticking_only_drugs_shows_the_drugs_of_a_disease(page):
    find(page, "肺炎")
    page.get_by_label("疾病 disease").uncheck()
    page.get_by_label("症状 symptom").uncheck()
    assert (drawn(page), listed(page)) == ({"𬌗肺炎", "青霉素", "红霉素"}, ["青霉素", "红霉素"])
    page.locator("#legend div", has_text="症状").get_by_role("button", name="only").click()
    assert listed(page) == ["发热"]


def test_a_node_of_several_types_passes_under_any_of_them(workspace, explore):
    as_symptom = [statement(name, "临床表现", "贫血", types=SYMPTOM) for name in ("肾衰", "白血病")]
    export(workspace, {"a.txt": [*as_symptom, statement("溃疡", "并发症", "贫血", types=("疾病", "疾病"))]})
    for hidden, shown in {"hide=症状": ["贫血"], "hide=疾病": ["贫血"], "hide=症状&hide=疾病": []}.items():
        assert listed(explore(f"#entity=肾衰&{hidden}")) == shown


def test_a_score_passes_as_it_is_shown(workspace, explore):
    scores = {"甲药": 0.8451, "乙药": 0.8449, "丙药": 0.9951}
    export(workspace, {"a.txt": [statement("肺炎", "药物治疗", name, score=score) for name, score in scores.items()]})
    page = explore("#entity=肺炎")
    expect(row(page, "甲药")).to_contain_text("0.85")
    for lowest, shown in {"0.85": ["丙药", "甲药"], "0.86": ["丙药"], "1": ["丙药"]}.items():
        page.locator("#score").fill(lowest)
        assert listed(page) == shown


def test_moving_the_slider_keeps_the_open_quote_where_it_is(workspace, explore):
    drugs = [statement("肺炎", "药物治疗", f"药{n}", score=0.6 if n % 4 == 0 else 0.9) for n in range(60)]
    symptoms = [statement("肺炎", "临床表现", f"症{n:02}", types=SYMPTOM) for n in range(60)]
    export(workspace, {"a.txt": drugs + symptoms})
    page = explore("#entity=肺炎")
    quote = open_row(page, "症10").locator("blockquote")
    top = quote.bounding_box()["y"]
    slider = page.locator("#score").bounding_box()
    page.mouse.move(slider["x"] + 5, slider["y"] + slider["height"] / 2)
    page.mouse.down()
    page.mouse.move(slider["x"] + slider["width"] / 2, slider["y"] + slider["height"] / 2, steps=5)
    assert len(listed(page)) == 105
    page.mouse.up()
    assert "score=0.7" in page.url
    assert abs(quote.bounding_box()["y"] - top) <= 1


def test_search_says_when_it_has_more_than_it_lists(workspace, explore):
    export(workspace, {"a.txt": [statement("肺炎", "药物治疗", f"头孢{number}") for number in range(15)]})
    page = explore()
    page.locator("#search").fill("头孢")
    expect(page.locator("#matches .match")).to_have_count(12)
    page.get_by_role("button", name="12 of 15").click()
    expect(page.locator("#matches button")).to_have_count(15)
    expect(page.locator("#matches button").nth(12)).to_be_focused()
    page.locator("#search").fill("没有这个")
    expect(page.locator("#matches")).to_contain_text("No match")


def test_clicking_a_drawn_neighbour_keeps_the_group_that_was_drawn(workspace, explore):
    drugs = [statement("肺炎", "药物治疗", f"药{number}") for number in range(20)]
    symptoms = [statement("肺炎", "临床表现", f"症{number}", types=SYMPTOM) for number in range(30)]
    export(workspace, {"a.txt": [*drugs, *symptoms, statement("梅毒", "药物治疗", "药19")]})
    page = explore("#entity=肺炎")
    page.locator(".chips button", has_text="药物治疗").click()
    group = drawn(page)
    assert group == {"肺炎", *(drug.object for drug in drugs)}
    click_node(page, "药19")
    expect(title(page)).to_have_text("药19")
    assert drawn(page) == group | {"梅毒"}
    for number in range(4):
        click_node(page, f"药{number}")
        expect(title(page)).to_have_text(f"药{number}")
        assert drawn(page) >= group


def test_a_search_for_an_ingredient_leads_to_its_products(workspace, explore):
    drugs = ["氟康唑", "氟康唑滴眼液", "注射用氟康唑", "盐酸二甲双胍片", "伊曲康唑"]
    fill_store({"a.txt": [statement("感染", "药物治疗", drug) for drug in drugs]})
    Path("aliases.csv").write_text("name,alias\n氟康唑,大扶康\n", encoding="utf-8")
    workspace.ok("export", "--to", "networkx", "--aliases", "aliases.csv")
    page = explore()
    page.locator("#search").fill("大扶康")
    expect(page.locator("#matches button")).to_have_text(
        ["氟康唑", "氟康唑滴眼液 制剂 product of 氟康唑", "注射用氟康唑 制剂 product of 氟康唑"]
    )
    page.keyboard.press("Enter")
    page.locator("#panel").get_by_role("button", name="氟康唑滴眼液").click()
    expect(title(page)).to_have_text("氟康唑滴眼液")
    expect(page.locator(".related")).to_have_text("成分 Product of 氟康唑")
    find(page, "二甲双胍")
    expect(title(page)).to_have_text("盐酸二甲双胍片")


def test_search_finds_a_name_by_its_usual_spelling(workspace, explore):
    export(workspace, {"a.txt": [statement("Ⅱ型糖尿病", "药物治疗", "β-受体阻断药")]})
    page = explore()
    for typed, name in {"2型糖尿病": "Ⅱ型糖尿病", "β受体阻滞剂": "β-受体阻断药", "β受体阻断": "β-受体阻断药"}.items():
        page.locator("#search").fill(typed)
        expect(page.locator("#matches button")).to_have_text([name])


def test_search_takes_traditional_characters_and_offers_near_names(workspace, explore):
    export(
        workspace,
        {"a.txt": [statement("类风湿关节炎", "药物治疗", "甲氨蝶呤"), statement("NMOSD", "药物治疗", "激素")]},
    )
    page = explore()
    matches = page.locator("#matches > *")
    for typed, offered in {
        "類風濕關節": ["类风湿关节炎"],
        "甲胺喋呤": ["没有找到，相近的有 No match. Near names", "甲氨蝶呤"],
        "OS": ["没有此名称，以下名称含有它 No such name. These contain it", "NMOSD"],
    }.items():
        page.locator("#search").fill(typed)
        expect(matches).to_have_text(offered)
    for typed, opened in {
        "OS": "主要实体 Main entities",
        "甲胺喋呤": "主要实体 Main entities",
        "nmosd": "NMOSD",
    }.items():
        page.locator("#search").fill(typed)
        page.keyboard.press("Enter")
        expect(title(page)).to_have_text(opened)


def test_a_chip_draws_its_predicate_until_it_is_clicked_again(page):
    find(page, "肺炎")
    whole, chip = drawn(page), page.locator(".chips button", has_text="临床表现")
    for undo in (chip, page.get_by_role("button", name="Draw all")):
        chip.click()
        assert drawn(page) == {"𬌗肺炎", "发热"}
        undo.click()
        assert drawn(page) == whole


def test_an_entity_brings_in_the_facts_of_its_linked_names_and_leads_on_to_others(workspace, explore):
    drug_first = ("药物", "人群")
    defined = statement("MTX", "不良反应", "口腔溃疡", types=("药物", "症状"))._replace(full_subject="甲氨蝶呤")
    others = [
        statement("MTX", "禁忌", "孕妇", types=drug_first),
        statement("来氟米特", "禁忌", "妊娠", types=drug_first),
        statement("甲氨蝶呤", "所属类别", "抗代谢药", types=("药物", "药物")),
        statement("类风湿关节炎", "药物治疗", "甲氨蝶呤片"),
        statement("类风湿性关节炎", "药物治疗", "来氟米特"),
    ]
    export(workspace, {"a.txt": [defined], "b.txt": others})
    page = explore("#entity=甲氨蝶呤")
    assert listed(page) == ["孕妇", "口腔溃疡", "抗代谢药"]
    expect(page.locator("#panel .note")).to_have_text(["文中称 under MTX"])
    expect(row(page, "孕妇")).to_contain_text("under MTX")
    assert drawn_words(page)[1:4] == ["禁忌 contraindicated in", "孕妇", "文中称 MTX"]
    expect(page.locator(".related button")).to_have_text(["MTX", "甲氨蝶呤片", "抗代谢药"])
    find(page, "孕妇")
    expect(row(page, "来氟米特")).to_contain_text("under 妊娠")
    find(page, "类风湿关节炎")
    assert listed(page) == ["甲氨蝶呤片"]
    page.locator(".related", has_text="Near names").get_by_role("button", name="类风湿性关节炎").click()
    assert listed(page) == ["来氟米特"]


def test_codes_are_shown_and_can_be_searched_for(workspace, explore):
    fill_store({"a.txt": [statement(name, "药物治疗", "茶碱") for name in ("支气管哮喘", "慢性支气管炎")]})
    Path("icd10.csv").write_text("编码,名称\nJ45.903,支气管哮喘\nJ18.900,肺炎\n", encoding="utf-8")
    workspace.ok("export", "--to", "networkx", "--codes", "icd10.csv")
    page = explore()
    page.locator("#search").fill("j45")
    expect(page.locator("#matches button")).to_have_text(["支气管哮喘 J45.903"])
    page.keyboard.press("Enter")
    expect(page.locator("#panel .code")).to_have_text("ICD-10 J45.903 支气管哮喘")
    for typed in ("J459", "ｊ45.9"):
        page.locator("#search").fill(typed)
        expect(page.locator("#matches button")).to_have_text(["支气管哮喘 J45.903"])
    find(page, "慢性支气管炎")
    expect(page.locator("#panel .code")).to_have_count(0)
