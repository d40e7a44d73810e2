import shutil
from contextlib import chdir
from itertools import product
from pathlib import Path

import pytest
import torch
import yaml
from transformers import BertConfig, BertModel, BertTokenizer

from kgbuild.cli import app
from tests.training.books import AUTHORS, BOOKS, record


def write_recipe(epochs, **changes):
    settings = {
        "schema": "schema.yaml",
        "encoder": "bert",
        "stages": [{"epochs": epochs, "files": ["train.jsonl"]}],
        "validation_file": "valid.jsonl",
        "augmentation": {"join": 0.3, "parallel_clauses": 0.2},
        "batch_pieces": 32,
        "head_learning_rate": 0.01,
    }
    Path("recipe.yaml").write_text(
        yaml.safe_dump({key: value for key, value in (settings | changes).items() if value is not None})
    )
    return "recipe.yaml"


@pytest.fixture(scope="session")
def toy_files(tmp_path_factory):
    """A folder with a tiny BERT, a schema of its own, and records."""
    folder = tmp_path_factory.mktemp("toy")
    lines = [record(*pair) for pair in product(AUTHORS, BOOKS)]
    (folder / "train.jsonl").write_text("\n".join(lines), encoding="utf-8")
    (folder / "valid.jsonl").write_text("\n".join(lines[::6]), encoding="utf-8")
    (folder / "schema.yaml").write_text("relations: {写作: [[作者, 书]], 赠予: [[作者, 作者]]}", encoding="utf-8")
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *"".join(AUTHORS + BOOKS), *"写了。，；而但"]
    BertTokenizer(vocab={piece: index for index, piece in enumerate(pieces)}).save_pretrained(folder / "bert")
    torch.manual_seed(0)
    shape = {"hidden_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 32}
    BertModel(BertConfig(vocab_size=len(pieces), **shape)).save_pretrained(folder / "bert")
    return folder


@pytest.fixture
def recipe(project, toy_files):
    """Writes a recipe for the toy files, and returns its path."""
    shutil.copytree(toy_files, ".", dirs_exist_ok=True)
    return write_recipe


@pytest.fixture(scope="session")
def toy_models(toy_files, tmp_path_factory):
    folder = shutil.copytree(toy_files, tmp_path_factory.mktemp("toy-models"), dirs_exist_ok=True)

    def model(**changes):
        out = folder / "-".join(["model", *(f"{key}-{value}" for key, value in changes.items())])
        if not out.exists():
            with chdir(folder):
                app(["train", write_recipe(14, augmentation={}, **changes), "--out", out.name], standalone_mode=False)
        return out

    return model


@pytest.fixture
def trained(recipe, toy_models):
    """Copies a model that has learnt the toy records into the named folder. Each kind is trained once."""
    return lambda out, **changes: shutil.copytree(toy_models(**changes), out)
