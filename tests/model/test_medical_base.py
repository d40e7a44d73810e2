import os
import socket
import subprocess
import sys

import pytest

import kgbuild
from tests.components.test_spacy import triples


@pytest.fixture(scope="module")
def base():
    return kgbuild.load(model="medical-base")


@pytest.mark.parametrize("joint", ["，而", "；", "。"])
def test_each_disease_gets_its_own_drug_with_both_models(nlp, base, joint):
    text = f"疟疾可用青蒿素治疗{joint}痛风可用秋水仙碱治疗。"
    expected = {("疟疾", "药物治疗", "青蒿素", "affirmed"), ("痛风", "药物治疗", "秋水仙碱", "affirmed")}
    assert triples(nlp(text)) == triples(base(text)) == expected


def test_a_run(project, base):
    project.write({"a.md": "# 肺炎\n\n## 治疗\n\n首选阿莫西林。"})
    project.ok("run", "corpus", "--model", "medical-base")
    assert project.facts() == {("肺炎", "药物治疗", "阿莫西林")}


def test_with_no_hub_and_no_copy_the_error_names_both_remedies(project):
    project.write({"a.txt": "肺炎可用阿莫西林治疗。"})
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        environment = {name: value for name, value in os.environ.items() if not name.startswith(("HF_", "KGBUILD_"))}
        environment |= {"HF_HOME": "empty", "HF_ENDPOINT": f"http://127.0.0.1:{reserved.getsockname()[1]}"}
        command = [sys.executable, "-m", "kgbuild", "run", "corpus", "--model", "medical-base"]
        result = subprocess.run(command, env=environment | {"NO_PROXY": "127.0.0.1"}, capture_output=True, text=True)
    assert result.returncode == 1
    assert "Traceback" not in result.stderr
    assert "HF_ENDPOINT" in result.stderr
    assert "KGBUILD_ENCODER" in result.stderr
