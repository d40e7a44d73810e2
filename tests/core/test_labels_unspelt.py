"""The code asks the schema what a label means, and spells none."""

import ast
import re

from kgbuild.core.schema import load_schema
from tests.helpers import REPOSITORY

MEDICAL = load_schema("medical")


def literals(path):
    """Comments and docstrings may give examples."""
    source = path.read_text(encoding="utf-8")
    if path.suffix != ".py":
        return re.findall(r"[^\x00-\x7f]+", re.sub(r"(?m)(^|\s)//.*", "", source))
    nodes = list(ast.walk(ast.parse(source)))
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    constants = (node for node in nodes if isinstance(node, ast.Constant) and node not in docstrings)
    return [node.value for node in constants if isinstance(node.value, str)]


def test_no_python_or_javascript_spells_a_medical_label():
    files = [path for path in (REPOSITORY / "kgbuild").rglob("*") if path.suffix in (".py", ".js", ".html")]
    spelt = [
        (str(path.relative_to(REPOSITORY)), literal)
        for path in files
        if "vendor" not in path.parts
        for literal in literals(path)
        if literal in MEDICAL.types or any(predicate in literal for predicate in MEDICAL.predicates)
    ]
    assert len(files) > 100
    assert spelt == []
