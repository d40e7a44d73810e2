import subprocess
import sys


def test_a_run_imports_on_a_cpu_neither_torch_nor_spacy_nor_training(project):
    project.write({"a.txt": "肺炎可用阿莫西林治疗。"})
    program = """
import atexit, sys
atexit.register(lambda: print([name for name in ("torch", "spacy", "kgbuild.training") if name in sys.modules]))
from kgbuild import cli
cli.main()
"""
    done = subprocess.run(
        [sys.executable, "-c", program, "run", "corpus", "--device", "cpu"], capture_output=True, text=True, check=True
    )
    assert done.stdout.strip() == "[]"
    assert project.facts() == {("肺炎", "药物治疗", "阿莫西林")}
