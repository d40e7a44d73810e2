"""What a user does on the page, and what they see."""

from pathlib import Path

from tests.helpers import fill_store

DESKTOP = {"viewport": {"width": 1400, "height": 850}}
PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}
MARKUP = "</script><img src=x onerror=alert(1)><!--"


def export(workspace, documents, **options):
    fill_store(documents, **options)
    workspace.ok("export", options.get("out", "kg"), "--to", "networkx")


def drawn(page):
    return set(page.evaluate("canvas.cy.nodes('[colour]').map((point) => point.scratch().node.name)"))


def drawn_words(page):
    """Every label of the drawing, in order, each on one line."""
    return [
        text.replace("\n", "") for text in page.evaluate("canvas.cy.nodes('[label]').map((one) => one.data('label'))")
    ]


def drawn_edges(page, *styles):
    """By each edge's predicate, its values of these styles."""
    script = (
        "(styles) => canvas.cy.edges('.fact').map((e) => [e.scratch().edge.predicate, styles.map((s) => e.style(s))])"
    )
    return {predicate: tuple(values) for predicate, values in page.evaluate(script, styles)}


def smallest_drawn_word(page):
    """In pixels on the screen."""
    sizes = "canvas.cy.nodes('[label]').map((node) => node.numericStyle('font-size') * canvas.cy.zoom())"
    return min(page.evaluate(sizes))


def _click_drawing(page, place, name):
    position = page.evaluate(f"(name) => {place}", name)
    page.evaluate("({y}) => byId('frame').scrollTo(0, y - 200)", position)
    page.locator("#canvas").click(position=position)


def click_node(page, name):
    _click_drawing(
        page, "canvas.cy.nodes('[colour]').filter((n) => n.scratch().node.name === name)[0].position()", name
    )


def click_edge_to(page, name):
    _click_drawing(
        page, "canvas.cy.edges('.fact').filter((e) => e.scratch().edge.object.name === name)[0].midpoint()", name
    )


def find(page, text):
    page.locator("#search").fill(text)
    page.locator("#matches button").first.click()


def title(page):
    return page.locator("#panel h2")


def listed(page):
    return page.locator("#panel summary .name").all_text_contents()


def row(page, name):
    return page.locator("#panel details").filter(has=page.locator(".name").get_by_text(name, exact=True))


def open_row(page, name):
    row(page, name).locator("summary").click()
    return row(page, name)


def give(page, name, choice, note=None):
    """Gives a verdict on a row of the list, which must be closed."""
    opened = open_row(page, name)
    opened.get_by_role("button", name=choice).click()
    if note:
        opened.get_by_label("Note").fill(note)
    return opened


def saved_file(page, reviewer="甲", name="verdicts.csv"):
    """Signs, if the page asks for that."""
    with page.expect_download() as download:
        page.locator("#save").click()
        if page.locator("#signing").is_visible():
            page.get_by_label("Your name").fill(reviewer)
            page.keyboard.press("Enter")
    download.value.save_as(name)
    return Path(name).resolve()


def downloaded(page, button):
    with page.expect_download() as download:
        page.get_by_role("button", name=button).click()
    path = Path(download.value.suggested_filename).resolve()
    download.value.save_as(path)
    return path
