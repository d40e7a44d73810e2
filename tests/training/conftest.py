from itertools import product
from pathlib import Path

import pytest
import torch
import yaml
from transformers import BertConfig, BertModel, BertTokenizer

from tests.training.books import AUTHORS, BOOKS, record


@pytest.fixture
def recipe(project):
    """Writes a recipe for a tiny BERT and a schema of its own, and returns its path."""
    lines = [record(*pair) for pair in product(AUTHORS, BOOKS)]
    held_out = lines[::6]
    project.write({"train.jsonl": "\n".join(lines), "valid.jsonl": "\n".join(held_out)}, root=".")
    project.write({"schema.yaml": "relations: {写作: [[作者, 书]], 赠予: [[作者, 作者]]}"}, root=".")
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *"".join(AUTHORS + BOOKS), *"写了。，；而但"]
    BertTokenizer(vocab={piece: index for index, piece in enumerate(pieces)}).save_pretrained("bert")
    torch.manual_seed(0)
    shape = {"hidden_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 32}
    BertModel(BertConfig(vocab_size=len(pieces), **shape)).save_pretrained("bert")

    def write(epochs, **changes):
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

    return write
