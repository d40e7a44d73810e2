from dataclasses import astuple
from random import Random

import numpy as np
import pytest
from tokenizers import Regex, Tokenizer, models, normalizers, pre_tokenizers

from kgbuild.evaluation.records import extract, fact_of
from kgbuild.extraction.extractor import Extractor
from kgbuild.model.candidates import Candidates, Mention, candidate_pairs
from kgbuild.model.decoding import decode_links
from kgbuild.model.loading import open_model
from kgbuild.model.manifest import locate_model
from kgbuild.nn.arrays import PairScores
from kgbuild.nn.pieces import pieces_at

ALPHABET = "肺炎发热𬌗😀 \t\u3000\u200b\x1b\0，。abCT１２5℃İß…“[SEP]é\u0301"


@pytest.fixture(scope="module")
def model():
    return open_model(locate_model("medical"), "cpu")


def spelled(model, text):
    return [model.word_pieces.vocabulary[index] for index in model.word_pieces.split(text).ids[1:-1]]


def test_capitals_widths_and_quotes_have_pieces(model):
    assert spelled(model, "ＣＴ１２") == spelled(model, "ct12")
    assert "[UNK]" not in spelled(model, "“MRI”—HbA1c…")
    assert "[SEP]" not in spelled(model, "[SEP]")
    assert spelled(model, "38℃")[-1] == "℃"


def test_pieces_are_ordered_within_the_text_and_never_outnumber_its_characters(model):
    random = Random(0)
    for _ in range(500):
        text = "".join(random.choices(ALPHABET, k=random.randrange(30)))
        pieces = model.word_pieces.split(text)
        assert len(pieces) - 2 <= len(text)
        edges = np.stack([pieces.starts, pieces.ends], 1).ravel()
        assert (np.diff(edges) >= 0).all()
        for index, (start, end) in enumerate(zip(pieces.starts[1:-1], pieces.ends[1:-1], strict=True), 1):
            assert text[start:end].strip()
            assert pieces.covering(start, end) == (index, index)


def test_a_batch_is_split_as_berts_own_tokenizer_splits_each_text(model):
    bert = Tokenizer(models.WordPiece({p: n for n, p in enumerate(model.word_pieces.vocabulary)}, unk_token="[UNK]"))
    bert.normalizer = normalizers.BertNormalizer(lowercase=True, strip_accents=False)
    bert.pre_tokenizer = pre_tokenizers.Sequence(
        [pre_tokenizers.BertPreTokenizer(), pre_tokenizers.Split(Regex("[^a-z0-9]"), "isolated")]
    )
    random, alphabet = Random(1), [*"肺炎𬌗 \t\n\u200b\0，。abCT15℃ßé\u0301#", "[SEP]", "aspirin", "x" * 60]
    texts = ["".join(random.choices(alphabet, k=random.randrange(12))) for _ in range(500)]
    for text, pieces in zip(texts, model.word_pieces.split_all(texts), strict=True):
        wanted = bert.encode(text)
        assert pieces.ids[1:-1].tolist() == wanted.ids
        np.testing.assert_equal(astuple(pieces), astuple(pieces_at(text, pieces.ids, wanted.offsets)))


@pytest.mark.parametrize("name", ["medical", "medical-fast"])
@pytest.mark.parametrize("joint", ["，而", "；", "。"])
def test_each_disease_gets_its_own_drug(name, joint):
    extractor = Extractor(open_model(locate_model(name)), 0.5)
    (found,) = extract([f"疟疾可用青蒿素治疗{joint}痛风可用秋水仙碱治疗。"], extractor)
    assert set(map(fact_of, found)) == {("疟疾", "药物治疗", "青蒿素"), ("痛风", "药物治疗", "秋水仙碱")}


def test_the_schema_prunes_pairs_and_the_cap_is_counted(model):
    names = [("肺炎", "疾病"), ("发热", "症状"), ("青霉素", "药物")]
    mentions = [Mention(index, index + 1, name, (kind,)) for index, (name, kind) in enumerate(names)]
    pairs, dropped = candidate_pairs(mentions, model.schema, limit=10)
    assert (pairs.tolist(), dropped) == ([[0, 1], [0, 2], [2, 0], [2, 1]], 0)
    assert candidate_pairs(mentions, model.schema, limit=1)[1] == 3


def test_of_overlapping_twins_the_better_stays_and_gets_the_others_share(model):
    mentions = [Mention(0, 2, "肺炎", ("疾病",)), Mention(4, 6, "CT", ("检查",)), Mention(4, 8, "CT检查", ("检查",))]
    scores = PairScores(np.array([0, 0, 1]), np.array([0, 1, 0]), np.array([0.7, 0.9, 0.8]), np.zeros(3))
    links = decode_links(
        Candidates(mentions, np.array([[0, 1], [0, 2]])), scores, ["影像学检查", "药物治疗"], model.schema
    )
    assert [(link.predicate, link.object.name, link.score) for link in links] == [("影像学检查", "CT检查", 0.94)]


@pytest.mark.parametrize(("name", "most_bytes"), [("medical", 18e6), ("medical-fast", 10e6)])
def test_the_bundled_models_are_within_their_sizes(name, most_bytes):
    assert sum(file.stat().st_size for file in locate_model(name).iterdir()) <= most_bytes
