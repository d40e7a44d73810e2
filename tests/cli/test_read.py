import json
import subprocess
import sys

from tests.helpers import as_pdf

PAGE = "# 哮喘\n\n一、治疗\n\n1. 急性期　吸入沙丁胺醇。\n\n| 药物 | 剂量 |\n|-|-|\n| 茶碱 | 0.1g |\n"


def read(*arguments):
    command = [sys.executable, "-X", "importtime", "-m", "kgbuild", "read", *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert not any(line.endswith((" torch", " spacy", " onnxruntime")) for line in done.stderr.splitlines())
    return done


def test_json_has_a_line_a_block(tmp_path):
    (tmp_path / "a.md").write_text(PAGE, encoding="utf-8")
    (tmp_path / "b.pdf").write_bytes(as_pdf([(0, "肺炎可用青霉素治疗。")]))
    done = read(tmp_path / "a.md", tmp_path / "b.pdf", "--json")
    blocks = [json.loads(line) for line in done.stdout.splitlines()]
    assert blocks[0] == {"doc": "a.md", "page": None, "kind": "heading", "section": ["哮喘"], "text": "哮喘"}
    assert [block["kind"] for block in blocks[1:-1]] == ["heading", "paragraph", "cell", "cell", "cell", "cell"]
    assert (blocks[-2]["section"][-2:], blocks[-2]["text"]) == (["茶碱", "剂量"], "0.1g")
    assert (blocks[-1]["doc"], blocks[-1]["page"], done.returncode) == ("b.pdf", 1, 0)


def test_a_bad_file_is_named_and_the_others_are_printed(tmp_path):
    (tmp_path / "a.md").write_text(PAGE, encoding="utf-8")
    (tmp_path / "b.txt").write_bytes("痛風可用秋水仙鹼治療，每盒€8。".encode("cp950"))
    done = read(tmp_path / "gone.txt", tmp_path, tmp_path / "a.md", tmp_path / "b.txt", "--encoding", "big5")
    assert done.returncode == 1
    assert "gone.txt: No such file" in done.stderr
    assert "it is a folder" in done.stderr
    assert done.stdout.splitlines()[:3] == ["==> a.md <==", "# 哮喘", "## 一、治疗"]
    assert "秋水仙鹼" in done.stdout
