import shutil
from pathlib import Path

import pytest
from huggingface_hub import constants

NAME, REVISION = "someone/tiny", "0" * 40


@pytest.fixture
def cached(project, recipe, monkeypatch):
    """The tiny BERT as the hub's library keeps a download. Nothing can be fetched."""
    repository = project.folder / "cache/models--someone--tiny"
    snapshot = Path(shutil.copytree("bert", repository / "snapshots" / REVISION))
    project.write({"refs/main": REVISION}, root=repository)
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(repository.parent))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    return snapshot


@pytest.mark.parametrize("file", ["model.safetensors", "config.json"])
def test_a_damaged_download_is_named_with_its_remedy(project, recipe, cached, monkeypatch, file):
    project.ok("train", recipe(1, encoder=NAME, adapter_rank=2), "--out", "adapter")
    project.ok("evaluate", "valid.jsonl", "--model", "adapter")
    shutil.copytree("adapter", "not-yet-loaded")
    project.write({"a.txt": "甲乙写了春秋。"})
    whole = (cached / file).read_bytes()
    for length in (len(whole) - 9, 20, 0):
        (cached / file).write_bytes(whole[:length])
        for command in (("run", "corpus", "--model", "not-yet-loaded"), ("train", "recipe.yaml")):
            result = project(*command)
            assert result.failed_with(f"{NAME} is damaged", file, f"Delete {cached.parents[1]},")
            assert "Fetching" not in result.err

    monkeypatch.setenv("KGBUILD_ENCODER", str(cached))
    assert project("evaluate", "valid.jsonl", "--model", "not-yet-loaded").failed_with("damaged", "Copy it again")
