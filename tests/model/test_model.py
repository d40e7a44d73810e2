from random import Random

import numpy as np
import pytest
import torch

from kgbuild.core.errors import KgbuildError
from kgbuild.model.candidates import Candidates, Mention, candidate_pairs
from kgbuild.model.decoding import PairScores, decode_links
from kgbuild.model.folder import choose_device, load_model
from kgbuild.model.manifest import locate_model

ALPHABET = "肺炎发热𬌗😀 \t\u3000\u200b\x1b\0，。abCT１２5℃İß…“[SEP]é\u0301"


@pytest.fixture(scope="module")
def model():
    return load_model(locate_model("medical"), "cpu")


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


def test_the_schema_prunes_pairs_and_the_cap_is_counted(model):
    names = [("肺炎", "疾病"), ("发热", "症状"), ("青霉素", "药物")]
    mentions = [Mention(index, index + 1, name, (kind,)) for index, (name, kind) in enumerate(names)]
    pairs, dropped = candidate_pairs(mentions, model.schema, limit=10)
    assert (pairs.tolist(), dropped) == ([[0, 1], [0, 2]], 0)
    assert candidate_pairs(mentions, model.schema, limit=1)[1] == 1


def test_of_overlapping_twins_the_better_stays(model):
    mentions = [Mention(0, 2, "肺炎", ("疾病",)), Mention(4, 6, "CT", ("检查",)), Mention(4, 8, "CT检查", ("检查",))]
    scores = PairScores(np.array([0, 0, 1]), np.array([0, 1, 0]), np.array([0.7, 0.9, 0.8]))
    links = decode_links(
        Candidates(mentions, np.array([[0, 1], [0, 2]])), scores, ["影像学检查", "药物治疗"], model.schema
    )
    assert [(link.predicate, link.object.name) for link in links] == [("影像学检查", "CT检查")]


@pytest.mark.parametrize(("name", "most_bytes"), [("medical", 42e6), ("medical-base", 10e6)])
def test_the_bundled_models_are_within_their_sizes(name, most_bytes):
    assert sum(file.stat().st_size for file in locate_model(name).iterdir()) <= most_bytes


def test_auto_takes_the_gpu_and_cuda_needs_one(monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    assert (choose_device("auto").type, choose_device("cpu").type) == ("cuda", "cpu")
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    assert choose_device("auto").type == "cpu"
    with pytest.raises(KgbuildError, match="no CUDA GPU"):
        choose_device("cuda")
