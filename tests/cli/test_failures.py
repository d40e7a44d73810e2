"""What the command line says on other people's machines."""

import io
import sys

import pytest
import torch

from kgbuild.model.int8_model import Int8Model
from tests.helpers import fill_store, statement


@pytest.mark.parametrize(
    ("error", "words"),
    [
        (torch.OutOfMemoryError("Tried to allocate 2 GiB"), "GPU is out of memory"),
        (RuntimeError("CUDA error: CUBLAS_STATUS_ALLOC_FAILED when calling cublasCreate"), "GPU is out of memory"),
        (MemoryError(), "machine is out of memory"),
        (ModuleNotFoundError(name="torch"), "needs torch"),
    ],
)
def test_a_lack_of_memory_or_of_torch_is_no_traceback(workspace, monkeypatch, error, words):
    def fail(*_):
        raise error

    monkeypatch.setattr(Int8Model, "spans", fail)
    workspace.write({"a.txt": "肺炎可用阿莫西林治疗。"})
    assert workspace("run", "corpus", "--device", "cpu").failed_with(words)


def test_a_chinese_path_is_printed_whatever_the_code_page(workspace, monkeypatch):
    fill_store({"a.txt": [statement("肺炎", "药物治疗", "青霉素")]}, out="图谱")
    monkeypatch.setattr(sys, "stdout", console := io.TextIOWrapper(io.BytesIO(), "cp1252", write_through=True))
    workspace.ok("export", "图谱", "--to", "neo4j-import")
    assert "图谱" in console.buffer.getvalue().decode()
