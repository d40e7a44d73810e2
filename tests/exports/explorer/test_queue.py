import pytest
from playwright.sync_api import expect

from tests.exports.explorer.browsing import PHONE, export, saved_file, title
from tests.helpers import statement

QUEUE = "#page=queue"


@pytest.fixture
def mixed(workspace):
    statements = [
        statement("痛风", "临床表现", "发热", score=0.99, types=("疾病", "症状")),
        statement("痛风", "药物治疗", "青霉素", score=0.6),
        statement("痛风", "药物治疗", "阿司匹林", text="痛风，阿司匹林可试用。"),
        statement("阿司匹林", "禁忌", "痛风", types=("药物", "疾病"), text="阿司匹林，痛风者禁用。"),
        statement("痛风", "药物治疗", "秋水仙碱", when="急性期"),
    ]
    export(workspace, {"a.txt": statements})


def test_the_queue_is_worked_through_by_keys_with_the_likeliest_harm_first(mixed, workspace, explore):
    page = explore()
    page.locator("#queue").click()
    current, progress = page.locator(".side.current h3"), page.locator("#progress")
    for key, name, done in [
        ("r", "阿司匹林", 0),
        ("a", "禁忌", 1),
        ("n", "青霉素", 1),
        ("r", "秋水仙碱", 1),
        ("u", "发热", 2),
    ]:
        expect(current).to_contain_text(name)
        expect(progress).to_have_text(f"{done} / 4")
        page.keyboard.press(key)
    expect(page.locator(".side .note")).to_have_text("仅限 only when 急性期")
    page.keyboard.press("m")
    page.keyboard.type("rare")
    for key in ("Escape", "a", "a"):
        page.keyboard.press(key)
    page.reload()
    expect(current).to_contain_text("青霉素")
    page.keyboard.press("r")
    expect(title(page)).to_contain_text("Nothing is left")
    workspace.ok("review", saved_file(page))
    assert {edge["object"]: edge["review"]["note"] for edge in workspace.edges()} == {
        "痛风": "",
        "秋水仙碱": "rare",
        "发热": "",
    }
    page.reload()
    expect(title(page)).to_contain_text("Nothing is left")
    expect(progress).to_have_text("5 / 5")


@pytest.mark.parametrize("device", [{"viewport": {"width": 1280, "height": 720}}, PHONE])
def test_both_sides_of_a_dispute_and_their_buttons_are_on_one_screen(mixed, explore, device):
    page = explore(QUEUE, device=device)
    expect(page.locator(".quoted")).to_have_text(["痛风，阿司匹林可试用。", "阿司匹林，痛风者禁用。"])
    for part in page.locator(".quoted, .verdict-form > button").all():
        expect(part).to_be_in_viewport(ratio=1)


def test_the_other_facts_of_a_quote_are_judged_beside_it(workspace, explore):
    drugs = [statement("痛风", "药物治疗", drug, text="痛风，甲药、乙药均无用。") for drug in ("甲药", "乙药")]
    export(workspace, {"a.txt": [*drugs, statement("痛风", "药物治疗", "丙药", score=0.99)]})
    page = explore(QUEUE)
    page.locator(".same-quote").get_by_role("button", name="Reject").click()
    page.keyboard.press("r")
    expect(page.locator(".side h3")).to_contain_text("丙药")
    expect(page.locator("#progress")).to_have_text("2 / 3")


def test_neither_a_double_click_nor_a_held_key_judges_the_next_fact(mixed, explore):
    page = explore(QUEUE)
    page.keyboard.press("n")
    page.get_by_role("button", name="Reject").dblclick()
    expect(page.locator("#progress")).to_have_text("1 / 4")
    for _ in range(3):
        page.keyboard.down("a")
    expect(page.locator("#progress")).to_have_text("2 / 4")
