"""What a user does on the page, and what they see."""

from pathlib import Path

from tests.helpers import fill_store

MARKUP = "</script><img src=x onerror=alert(1)><!--"


def export(workspace, documents, **options):
    fill_store(documents, **options)
    workspace.ok("export", options.get("out", "kg"), "--to", "networkx")


def drawn(page):
    return set(page.evaluate("canvas.cy.nodes('[label]').map((node) => node.data('label'))"))


def drawn_edges(page, *styles):
    """By the first line of each edge's label, its values of these styles."""
    script = "(styles) => canvas.cy.edges('[label]').map((e) => [e.data('label'), styles.map((name) => e.style(name))])"
    return {label.split("\n")[0]: tuple(values) for label, values in page.evaluate(script, styles)}


def smallest_drawn_name(page):
    """In pixels on the screen."""
    sizes = "canvas.cy.nodes('[label]').map((node) => node.numericStyle('font-size') * canvas.cy.zoom())"
    return min(page.evaluate(sizes))


def place_of(page, name):
    return page.evaluate(
        "(name) => canvas.cy.nodes().filter((n) => n.data('label') === name)[0].renderedPosition()", name
    )


def click_node(page, name):
    page.locator("#canvas").click(position=place_of(page, name))


def click_edge_to(page, name):
    ending = "canvas.cy.edges('[label]').filter((edge) => edge.target().data('label') === name)[0]"
    page.locator("#canvas").click(position=page.evaluate(f"(name) => {ending}.renderedMidpoint()", name))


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


def downloaded(page, button):
    with page.expect_download() as download:
        page.get_by_role("button", name=button).click()
    path = Path(download.value.suggested_filename).resolve()
    download.value.save_as(path)
    return path
