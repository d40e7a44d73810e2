import pytest

from kgbuild.core.errors import KgbuildError, UnreadableFile
from kgbuild.documents.readers.decoding import decode

TRADITIONAL = "痛風發作時關節紅腫，可用秋水仙鹼治療，每盒€8。"
SIMPLIFIED = "痛风发作时关节红肿，疼痛剧烈，可用秋水仙碱或非甾体抗炎药治疗，缓解以后还应当长期控制血尿酸的水平。" * 3


@pytest.mark.parametrize("name", ["big5", "cp950", "Big5"])
def test_a_file_in_doubt_is_refused_until_its_encoding_is_named(name):
    data = TRADITIONAL.encode("cp950")
    with pytest.raises(UnreadableFile, match="--encoding"):
        decode(data)
    assert decode(data, name) == TRADITIONAL


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
def test_a_named_encoding_leaves_plain_cases_alone(encoding):
    assert decode(SIMPLIFIED.encode(encoding), "big5") == SIMPLIFIED


def test_big5_that_is_detected_reads_as_windows_wrote_it():
    text = "痛風發作時關節紅腫，疼痛劇烈，可用秋水仙鹼治療，每日2～3次，緩解以後還應當長期控制血尿酸的水平。" * 3
    assert decode(text.encode("cp950")) == text


def test_any_encoding_can_be_named():
    assert decode("Sjögren".encode("cp1252"), "cp1252") == "Sjögren"


@pytest.mark.parametrize("name", ["klingon", "base64"])
def test_an_unknown_encoding_is_named(name):
    with pytest.raises(KgbuildError, match=f"no encoding '{name}'"):
        decode(TRADITIONAL.encode("cp950"), name)
