import struct
from urllib.parse import quote, urlsplit

import pytest
from playwright.sync_api import expect

from tests.exports.explorer.browsing import (
    MARKUP,
    click_edge_to,
    click_node,
    downloaded,
    drawn,
    export,
    find,
    listed,
    open_row,
    title,
)
from tests.helpers import AWKWARD_NAMES, awkward_documents, statement


def seen(page):
    return {
        "title": title(page).text_content(),
        "drawn": drawn(page),
        "listed": listed(page),
        "quotes": page.locator(".quoted:visible").all_text_contents(),
        "types": [box.is_checked() for box in page.get_by_role("checkbox").all()],
        "controls": [page.locator(name).input_value() for name in ("#predicate", "#score")],
    }


def test_back_forward_reload_and_a_copied_link_show_the_same(page, explore):
    steps = [
        lambda: find(page, "肺炎"),
        lambda: page.get_by_label("症状 symptom").uncheck(),
        lambda: page.locator("#score").fill("0.7"),
        lambda: page.locator("#predicate").select_option("药物治疗"),
        lambda: page.get_by_role("button", name="Reset").click(),
        lambda: page.locator(".chips button", has_text="药物治疗").click(),
        lambda: click_node(page, "青霉素"),
        lambda: open_row(page, "猩红热"),
        lambda: click_edge_to(page, "红霉素"),
    ]
    views = [seen(page)]
    for step in steps:
        step()
        views.append(seen(page))
        assert views[-1] != views[-2]
    for view in reversed(views[:-1]):
        page.go_back()
        assert seen(page) == view
    for view in views[1:]:
        page.go_forward()
        assert seen(page) == view
        page.reload()
        assert seen(page) == view
    page.go_back()
    assert seen(explore(f"#{urlsplit(page.url).fragment}")) == views[-2]


def test_coming_back_from_another_page_applies_the_filters_that_the_controls_show(page):
    find(page, "肺炎")
    page.get_by_label("症状 symptom").uncheck()
    page.locator("#score").fill("0.7")
    before = seen(page)
    page.goto("about:blank")
    page.go_back()
    assert seen(page) == before


def test_back_and_forward_return_to_where_the_list_was(workspace, explore):
    export(workspace, {"a.txt": [statement("肺炎", "药物治疗", f"药{number:03}") for number in range(300)]})
    page = explore("#entity=肺炎")
    page.get_by_text("更多 More").click()
    link = open_row(page, "药250").get_by_role("button", name="Go to")
    link.scroll_into_view_if_needed()
    place = link.bounding_box()
    link.click()
    expect(title(page)).to_have_text("药250")
    for _ in range(2):
        page.go_back()
        assert (link.bounding_box(), len(listed(page))) == (place, 300)
        page.go_forward()


def test_copy_link_gives_the_address_of_the_view(page):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    find(page, "肺炎")
    page.get_by_role("button", name="Copy link").click()
    expect(page.get_by_role("alert")).to_contain_text("copied")
    assert page.evaluate("navigator.clipboard.readText()") == page.url


def test_back_does_not_retrace_the_slider(page):
    find(page, "肺炎")
    for _ in range(15):
        page.locator("#score").press("ArrowRight")
    expect(page.locator("#lowest")).to_have_text("0.65")
    page.go_back()
    expect(page.locator("#lowest")).to_have_text("0.50")


def test_any_name_can_stand_in_a_link(workspace, explore):
    export(workspace, awkward_documents())
    page = explore()
    for name in AWKWARD_NAMES:
        find(page, name)
        page.reload()
        expect(title(page)).to_have_text(name)


def test_a_link_finds_an_alias_and_names_what_the_graph_lacks(pneumonia, explore):
    page = explore(f"#entity=SF&entity={quote(MARKUP)}")
    expect(title(page)).to_have_text("猩红热")
    expect(page.get_by_role("alert")).to_contain_text(f"Not in this graph: {MARKUP}")


@pytest.mark.parametrize(
    "address", ["#%E8%82", "#page=fact&fact=a&score=x&hide=y&group=z", "#page=constructor&score=-1"]
)
def test_a_damaged_link_opens_the_overview(page, address):
    whole = seen(page)
    page.goto(page.url + address)
    page.reload()
    assert seen(page) == whole


def test_the_picture_is_a_png_of_the_drawing(page):
    find(page, "肺炎")
    picture = downloaded(page, "Save picture")
    assert (picture.name, picture.read_bytes()[:4]) == ("𬌗肺炎.png", b"\x89PNG")
    box = page.locator("#canvas").bounding_box()
    assert struct.unpack(">II", picture.read_bytes()[16:24]) == pytest.approx(
        (2 * box["width"], 2 * box["height"]), abs=2
    )
