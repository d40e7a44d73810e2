import random

import pytest

from kgbuild.exports.explorer import excerpts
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
