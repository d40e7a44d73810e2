import re
import subprocess
import sys
from dataclasses import replace

import pytest

from kgbuild.components.loading import load_extractor
from kgbuild.documents.excerpts import Block, OutlinedText
from kgbuild.extraction.passages import cut_passages
from kgbuild.extraction.pipeline import load_pipeline
from kgbuild.extraction.terms import TermMatcher
from tests.model.test_groups import TEXTS


@pytest.mark.parametrize("max_pairs", [4000, 10])
def test_a_term_list_that_matches_nothing_changes_nothing(tmp_path, max_pairs):
    """With one, the entities are placed in the text and handed back to each passage. Without, they stay there."""
    (tmp_path / "terms.csv").write_text("name,type\n阿卡迪亚,疾病", encoding="utf-8")
    plain = replace(load_extractor(load_pipeline(model="medical-fast"), "cpu", 0.1), max_pairs=max_pairs)
    found = list(plain.analyse(TEXTS))
    assert found == list(replace(plain, terms=TermMatcher(tmp_path / "terms.csv", plain.model.schema)).analyse(TEXTS))
    assert sum(len(analysis.findings) for analysis in found) > 100


def test_the_segmenter_causes_no_new_inference(tmp_path):
    (tmp_path / "words.yaml").write_text("segmenter: jieba")
    assert load_pipeline(str(tmp_path / "words.yaml")).describe() == load_pipeline().describe()


def test_a_run_imports_on_a_cpu_neither_torch_nor_spacy_nor_training(project):
    project.write({"a.txt": "肺炎可用阿莫西林治疗。"})
    program = """
import atexit, sys
atexit.register(lambda: print([name for name in ("torch", "spacy", "onnx", "kgbuild.training") if name in sys.modules]))
from kgbuild import cli
cli.main()
"""
    done = subprocess.run(
        [sys.executable, "-c", program, "run", "corpus", "--device", "cpu"], capture_output=True, text=True, check=True
    )
    assert done.stdout.strip() == "[]"
    assert project.facts() == {("肺炎", "药物治疗", "阿莫西林")}


@pytest.mark.parametrize(
    ("heading", "body", "is_read"),
    [
        ("肺炎", "Smith J, et al. Outcomes of adults with pneumonia. Lancet, 2020", False),
        ("肺炎", "Ｏｕｔｃｏｍｅｓ ｏｆ ａｄｕｌｔｓ ｗｉｔｈ ｐｎｅｕｍｏｎｉａ", False),
        ("肺炎", "—", False),
        ("肺炎", "500～2000", True),
        ("降糖药 二甲双胍 mg/d", "500～2000", True),
        ("降糖药 metformin 剂量", "500～2000", True),
        ("儿童身高 7 P50", "125.5", False),
        ("肺癌分期 IA pT", "T1a", True),
        ("肺炎", "amoxicillin, azithromycin, doxycycline, levofloxacin, moxifloxacin", True),
        ("肺炎", "可用CURB（a score that is used for adults）评估。", True),
        ("Pneumonia", "It is treated with amoxicillin in adults.", True),
    ],
)
def test_what_can_state_no_fact_is_not_read(heading, body, is_read):
    titles = [title.span() for title in re.finditer(r"\S+", heading)]
    source = OutlinedText(heading + body, [Block(len(heading), len(heading + body), titles)])
    assert bool(cut_passages(source, 300, 510, False)) == is_read
