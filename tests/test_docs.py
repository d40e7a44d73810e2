import re

import pytest

from tests.helpers import REPOSITORY

PAGES = [*REPOSITORY.glob("*.md"), *REPOSITORY.glob("docs/*.md"), *REPOSITORY.glob("models/*/*.md")]
EXAMPLES = [
    pytest.param(example, id=page.name)
    for page in PAGES
    for example in re.findall(r"```python\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)
]


@pytest.mark.parametrize("example", EXAMPLES)
def test_python_examples_find_a_drug(project, capsys, example):
    if "read_graph" in example or "read_entity" in example:
        project.ok("run", REPOSITORY / "samples/corpus")
    exec(example, {})
    assert re.search("药物治疗|沙丁胺醇", capsys.readouterr().out)


def test_links_lead_somewhere():
    links = [
        (page, link) for page in PAGES for link in re.findall(r"\]\(([^):#]+)[#)]", page.read_text(encoding="utf-8"))
    ]
    assert links
    assert [(page.name, link) for page, link in links if not (page.parent / link).exists()] == []
