from random import Random

import pytest

from kgbuild.text.sentences import split_sentences, windows


@pytest.mark.parametrize(
    "sentences",
    [
        ["每次3.5mg；", "每日两次。"],
        ["他说：“好了。”", "《指南》如是说……", "（完）"],
        ["有效吗？！", "有效.", "E. coli无效"],
    ],
)
def test_sentences(sentences):
    text = "".join(sentences)
    assert [text[start:end] for start, end in split_sentences(text, 0, len(text))] == sentences


def test_windows_fit_and_hold_every_short_name_whole():
    random = Random(0)
    for _ in range(300):
        weights = [200, random.choice([0, 1, 10]), random.choice([0, 1, 10]), random.choice([0, 3])]
        text = "".join(random.choices("字。， ", weights, k=random.randrange(900)))
        cut = list(windows(text, 0, len(text), 120))
        assert all(0 < window.end - window.start <= 120 for window in cut)
        assert sum(window.end - window.start for window in cut) <= 2 * len(text)
        for start in range(len(text)):
            if text.startswith("字" * 15, start):
                assert any(window.safe_start <= start and start + 15 <= window.safe_end for window in cut)
            if text[start] != " ":
                assert any(window.start <= start < window.end for window in cut)
