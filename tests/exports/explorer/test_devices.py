"""A phone, and a keyboard."""

import pytest
from playwright.sync_api import expect

from tests.exports.explorer.browsing import (
    PHONE,
    click_node,
    drawn,
    drawn_words,
    export,
    find,
    listed,
    open_row,
    smallest_drawn_word,
    title,
)
from tests.helpers import statement

LONG_NAME = "注射用" + "Piperacillin" * 8


@pytest.fixture
def crowded(workspace):
    diseases, drugs = ("肺炎", "梅毒", "淋病", "丹毒"), [LONG_NAME, *(f"药{number:02}" for number in range(40))]
    export(workspace, {"a.txt": [statement(name, "药物治疗", drug) for name in diseases for drug in drugs]})


@pytest.fixture
def phone(crowded, explore):
    return explore("#entity=肺炎", device=PHONE)


def swipe_up(page):
    touches = page.context.new_cdp_session(page)
    for kind, y in [("touchStart", 600), *(("touchMove", y) for y in range(570, 300, -30))]:
        touches.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": 200, "y": y}]})
    touches.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_on_a_phone_the_list_comes_first_and_nothing_sticks_out(phone):
    expect(phone.locator("#panel summary").first).to_be_in_viewport()
    expect(phone.locator("#canvas")).not_to_be_in_viewport()
    open_row(phone, LONG_NAME).get_by_role("button", name="Reject").tap()
    assert phone.evaluate("[innerWidth, document.documentElement.scrollWidth]") == [390, 390]
    phone.get_by_text("Filters and key").tap()
    phone.get_by_label("药物 drug", exact=True).tap()
    assert listed(phone) == []


@pytest.mark.parametrize("over", ["#panel", "#canvas"])
def test_a_swipe_scrolls_the_page(phone, over):
    phone.locator("#panes button").nth(int(over == "#canvas")).tap()
    swipe_up(phone)
    phone.wait_for_function("() => scrollY > 100")
    expect(title(phone)).to_have_text("肺炎")


def test_names_are_at_least_11_pixels_high(phone, explore):
    phone.get_by_role("button", name="图 Drawing").tap()
    box = phone.evaluate("canvas.cy.elements().renderedBoundingBox()")
    assert 0 <= box["x1"] < box["x2"] <= 390
    for page in (phone, explore("#entity=肺炎&entity=药01&entity=梅毒&entity=淋病")):
        assert len(drawn(page)) > 24
        assert smallest_drawn_word(page) >= 11
        page.locator("#overview").click()
        assert smallest_drawn_word(page) >= 11
    sizes = "(all) => all.map((one) => parseFloat(getComputedStyle(one).fontSize))"
    assert min(phone.locator("body *:visible").evaluate_all(sizes)) >= 11


def test_a_new_entity_opens_at_its_top(phone):
    open_row(phone, "药39").get_by_role("button", name="Go to").tap()
    expect(title(phone)).to_have_text("药39")
    expect(title(phone)).to_be_in_viewport()


def test_on_a_phone_the_drawing_is_one_tap_away_however_far_the_list_is_scrolled(phone):
    open_row(phone, "药39").get_by_role("button", name="Go to").tap()
    phone.get_by_role("button", name="图 Drawing").tap()
    expect(phone.locator("#canvas")).to_be_in_viewport()
    click_node(phone, "梅毒")
    assert "药00" in drawn(phone)
    phone.get_by_role("button", name="列表 List").tap()
    expect(title(phone)).to_have_text("梅毒")
    phone.locator("#panel summary").last.scroll_into_view_if_needed()
    expect(phone.get_by_role("button", name="图 Drawing")).to_be_in_viewport()


def test_search_read_and_review_with_the_keyboard_alone(page):
    page.keyboard.insert_text("ｓｆ")
    page.keyboard.press("Enter")
    expect(title(page)).to_have_text("猩红热")
    expect(title(page)).to_be_focused()
    assert drawn(page) == {"猩红热", "青霉素"}
    for key in ("Tab", "Tab", "Tab", "Enter", "Tab", "Tab", "Enter", "Tab", "Tab", "Tab"):
        page.keyboard.press(key)
    page.keyboard.type("a/b")
    expect(page.locator("#panel summary")).to_contain_text("accepted")
    expect(page.get_by_label("Note")).to_have_value("a/b")
    for key in ("Tab", "/"):
        page.keyboard.press(key)
    page.keyboard.insert_text("霉素")
    for key in ("ArrowDown", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(title(page)).to_have_text("红霉素")
    expect(title(page)).to_be_focused()


def test_predicates_have_english_on_edges_and_chips(page):
    find(page, "肺炎")
    expect(page.locator(".chips button")).to_have_text(["药物治疗 drug treatment 2", "临床表现 presents with 1"])
    assert {"药物治疗 drug treatment", "临床表现 presents with"} <= set(drawn_words(page))
