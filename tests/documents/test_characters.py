from random import Random

import pytest

from kgbuild.documents.document import verbatim
from kgbuild.documents.repair.characters import as_printed, repaired
from kgbuild.documents.repair.garbled import GARBLED, garbled_share

PROSE = "急性胆囊炎多由结石梗阻引起，主要表现为右上腹持续性疼痛，可用头孢曲松、甲硝唑或哌拉西林治疗。"


@pytest.mark.parametrize(
    ("written", "printed"),
    [
        ("⾼⾎压可⻅⻘光眼和痛⻛", "高血压可见青光眼和痛风"),
        ("口服ꎬ或静滴ꎻ 随访ꎮ", "口服，或静滴；随访。"),
        ("每次2\ue0105 mg，IL\ue0116，0\U001001b0 25g", "每次2.5 mg，IL-6，0.25g"),
        ("\uf062受体，ﬁbrin", "β受体，fibrin"),
        ("疟 疾 可 用 氯 喹 5 0 0 m g ， 禁 用 激 素 。", "疟疾可用氯喹500mg，禁用激素。"),
        ("【禁　　忌】孕妇", "【禁忌】孕妇"),
        ("有 效 期：两年", "有效期：两年"),
        ("可用头孢 曲松或阿奇 霉素。", "可用头孢曲松或阿奇霉素。"),
        ("第一节 概 述", "第一节 概述"),
        ("病 因　本 病 少 见", "病因　本病少见"),
        ("重症可用糖皮 质激素，但禁 用吗啡。", "重症可用糖皮质激素，但禁用吗啡。"),
    ],
)
def test_text_is_read_as_it_was_printed(written, printed):
    assert repaired(verbatim(written, 0)).text == printed


@pytest.mark.parametrize(
    "text",
    [
        "（一）病因 本病多由感染引起。",
        "第二节 肺炎",
        "症状有发热 咳嗽 胸痛。",
        "成份：泼尼松 性状：白色片",
        "白细胞 10⁹/L，vitamin B 12，1 2 3 级",
        "  - 发热",
    ],
)
def test_blanks_that_part_words_stay(text):
    assert repaired(verbatim(text, 0)).text == text


def test_every_repaired_character_keeps_its_place():
    random = Random(0)
    marks = [" ", " ", "  ", "　", "ꎬ", "。", "⻛", "ﬁ", "1\ue010 5", "A"]
    for _ in range(500):
        text = "".join(chr(0x5000 + n) if random.random() < 0.5 else random.choice(marks) for n in range(40))
        prose = repaired(verbatim(text, 7))
        own = [(index, c) for index, c in enumerate(prose.text) if c >= "\u4e00" and c.isalpha()]
        assert [c for _, c in own] == [c for c in as_printed(text) if "\u4e00" <= c <= "\u9fff"]
        for index, character in own:
            start, end = prose.place(index, index + 1)
            assert as_printed(text[start - 7 : end - 7]) == character


@pytest.mark.parametrize(
    "text",
    [
        PROSE.encode().decode("gbk", "replace"),
        PROSE.encode().decode("cp1252", "replace"),
        PROSE.encode("gbk").decode("latin-1"),
        PROSE.encode("gbk").decode("utf-8", "replace"),
        PROSE.encode("ascii", "replace").decode(),
        "急性膽囊炎多由結石梗阻引起，主要表現為右上腹疼痛。".encode("big5").decode("gb18030"),
        "(cid:12)(cid:873) (cid:4021)",
    ],
)
def test_garbled_text_is_told(text):
    assert garbled_share(text) > GARBLED


@pytest.mark.parametrize("text", [PROSE, "膽囊炎可用頭孢曲松。", "Sjögren’s syndrome, β ≥ 5 µg……——", ""])
def test_real_text_is_not_garbled(text):
    assert garbled_share(text) == 0
