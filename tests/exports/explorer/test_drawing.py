"""The drawing, which is also the saved picture."""

import random
import struct
from itertools import combinations

import pytest

from tests.exports.explorer.browsing import DESKTOP, PHONE, downloaded, drawn, drawn_words, export
from tests.helpers import statement

DOSE = "成人起始剂量每次12.5～25mg，2次/日，以后增至0.25mg/（kg·d）或100mg/日"
BANS = {f"禁{number}" for number in range(30)}


@pytest.fixture
def drug(workspace):
    chance = random.Random(0)

    def fact(predicate, name, kind="疾病"):
        way = {"when": "重症" * chance.randint(1, 12)} if chance.random() < 0.3 else {}
        return statement("某药", predicate, name, types=("药物", kind), **way)

    reactions = [fact("不良反应", f"症{number}" * chance.randint(1, 9)) for number in range(40)]
    export(
        workspace,
        {"a.txt": [*reactions, *(fact("禁忌", name) for name in sorted(BANS)), fact("用法用量", DOSE, "用法")]},
    )


def test_the_picture_has_every_warning_first_and_says_what_it_leaves_out(drug, explore):
    page = explore("#entity=某药")
    words = drawn_words(page)
    assert drawn(page) > BANS
    assert words[1] == "禁忌 contraindicated in"
    assert {"不良反应 adverse reaction 11/40", "未画出 Not drawn: 不良反应 29"} <= set(words)
    size = struct.unpack(">II", downloaded(page, "Save picture").read_bytes()[16:24])
    box = page.evaluate("canvas.cy.elements().boundingBox()")
    assert (size[0] >= 2 * box["x2"], size[1] >= 2 * box["y2"]) == (True, True)
    for address in ("&group=to-不良反应", "&predicate=不良反应"):
        assert "未画出的警示 Warnings not drawn: 禁忌 30" in drawn_words(explore(f"#entity=某药{address}"))


@pytest.mark.parametrize("device", [DESKTOP, PHONE])
def test_no_label_is_over_another_and_no_line_runs_through_a_node(drug, explore, device):
    page = explore("#entity=某药&entity=禁1", device=device)
    if device is PHONE:
        page.get_by_role("button", name="图 Drawing").tap()
    labels = page.evaluate(
        """canvas.cy.nodes('[label]').map((one) => {
          const { width, height } = one.data(), { x, y } = one.position();
          const left = x - width * (one.hasClass('left') ? 1 : one.hasClass('right') ? 0 : 0.5);
          return [left, y - height / 2, left + width, y + height / 2 - 0.1];
        })"""
    )
    for one, other in combinations(labels, 2):
        assert min(one[2], other[2]) <= max(one[0], other[0]) or min(one[3], other[3]) <= max(one[1], other[1])
    nearest = """Math.min(...canvas.cy.edges('.fact').map((line) => {
      const [from, to] = [line.source().position(), line.target().position()];
      const [bend = from] = line.controlPoints() ?? [];
      const at = (t, axis) => (1 - t) ** 2 * from[axis] + 2 * t * (1 - t) * bend[axis] + t ** 2 * to[axis];
      const dots = canvas.cy.nodes('[colour]').not('.centre').difference(line.connectedNodes());
      const places = dots.map((dot) => dot.position());
      const gap = (t) => Math.min(...places.map(({ x, y }) => Math.hypot(x - at(t, 'x'), y - at(t, 'y'))));
      return Math.min(...Array.from({ length: 100 }, (_, step) => gap(step / 100)));
    }))"""
    assert page.evaluate(nearest) > 8


def test_a_line_never_breaks_inside_a_number_or_its_unit(page):
    for room in range(110, 300, 7):
        text = page.evaluate("([dose, room]) => label('name', dose, room).text", [DOSE, room])
        assert text.replace("\n", "") == DOSE
        assert all(part in text for part in ("12.5～25mg，", "2次/日", "0.25mg/", "100mg/日"))
