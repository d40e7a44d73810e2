import random
from itertools import combinations

import pytest

from kgbuild.exports.explorer import excerpts
from kgbuild.exports.explorer.markup import markup_in
from kgbuild.store.store import temporary_store
from kgbuild.store.tables import DocumentKey, Reading


def quote(doc, text, start, end):
    return {"root": ".", "doc": doc, "text": text[start:end], "text_span": (start, end)}


def excerpted(texts, quotes):
    with temporary_store() as store:
        store.add_extractor("test", {})
        for doc, text in texts.items():
            store.add(DocumentKey(".", doc, doc), Reading(doc, "test", 0, text), [])
        return excerpts.Excerpts(store, quotes)


@pytest.mark.parametrize(("budget", "margin"), [(10**6, 200), (0, 25)])
def test_every_quote_is_found_between_its_own_neighbours(monkeypatch, budget, margin):
    monkeypatch.setattr(excerpts, "BUDGET", budget)
    chance = random.Random(0)
    texts = {f"{n}.txt": "".join(chance.choices("肺炎𬌗😀a。\r\n", k=chance.randint(1, 3000))) for n in range(40)}
    starts = [(doc, chance.randrange(len(text))) for doc, text in texts.items() for _ in range(6)]
    quotes = [
        quote(doc, texts[doc], start, min(start + chance.randint(1, 90), len(texts[doc]))) for doc, start in starts
    ]
    held = excerpted(texts, quotes)
    assert held.margin == margin
    assert sum(len(text.strip("…")) for text in held.texts) <= sum(map(len, texts.values()))
    for one in quotes:
        (number, at), (start, end), text = held.locate(one), one["text_span"], texts[one["doc"]]
        assert held.texts[number][:at].endswith(text[max(0, start - margin) : start])
        assert held.texts[number][at:].startswith(text[start : end + margin])


def test_a_quote_that_is_not_at_its_place_gets_no_context():
    moved = quote("a.txt", "甲乙丙丁", 1, 3)
    held = excerpted({"a.txt": "子丑寅卯"}, [moved])
    number, at = held.locate(moved)
    assert (held.texts[number], at) == ("乙丙", 0)


def shown(text, start, end):
    characters = list(text[start:end])
    for first, last, replacement in markup_in(text, start, end):
        characters[first:last] = [replacement, *[""] * (last - first - 1)]
    assert len(characters) == end - start
    return "".join(characters)


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("##### 治疗\n**首选**约 $1.3\\%$ 。", "治疗\n首选约1.3%。"),
        ("<tr><td>10<sup>9</sup></td><td>甲<br>乙</td></tr>", "\n10^9 | 甲\n乙 | \n"),
        ("2*250mg，ALT<ULN，\\[1\\] ![](图.png)", "2*250mg，ALT<ULN，[1] "),
        ("<del>5mg</del>10mg", "~~5mg~~10mg"),
    ],
)
def test_markup_is_hidden_and_text_is_not(written, expected):
    assert shown(written, 0, len(written)) == expected


def test_no_cut_through_a_line_shows_half_a_formula():
    text = "甲\n用 $5\\mathrm{mg}$ 或 $10\\mathrm{mg}$ 。\n乙"
    for start, end in combinations(range(len(text) + 1), 2):
        assert not {"$", "\\", "{"} & set(shown(text, start, end))
