"""The manual's examples give what it says they give. See tests/manual.py for how a page shows that."""

import re
import shlex

import pytest

from tests.helpers import REPOSITORY
from tests.manual import PAGES, examples, fenced_blocks, shows

PYTHON = [pytest.param(*example, id=page.name) for page in PAGES for example in examples(page, "python")]
CONSOLE = [
    pytest.param(files, block.text, id=page.name)
    for page in PAGES
    for files in [{block.title: block.text for block in fenced_blocks(page) if block.title}]
    for block in fenced_blocks(page)
    if block.language == "console" and any(name in block.text for name in files)
]


@pytest.mark.parametrize(("code", "shown"), PYTHON)
def test_a_python_example_prints_what_follows_it(project, capsys, code, shown):
    assert shown, "Put what the example prints in a text block after it."
    if '"kg"' in code:
        project.ok("run", REPOSITORY / "samples/corpus")
    exec(code, {})
    printed = capsys.readouterr().out
    assert shows(shown, printed), printed


@pytest.mark.parametrize(("files", "session"), CONSOLE)
def test_a_command_on_a_file_that_the_page_shows_prints_what_follows_it(project, files, session):
    project.write(files, root=".")
    for command, shown in re.findall(r"(?m)^\$ kgbuild (.*)\n((?:(?!\$ ).*\n)*)", session):
        result = project(*shlex.split(command))
        assert shows(shown, result.out + result.err), result.out + result.err


def test_dots_stand_for_any_text_and_the_rest_must_match():
    assert shows("甲 0.9…\n…\n丙", "甲 0.97\n乙\n丙\n")
    assert shows("…\n甲\n…", "甲")
    assert not shows("甲\n丙", "甲\n乙\n丙")
    assert not shows("甲…丙", "甲\n丙")


def test_links_lead_somewhere():
    links = [
        (page, link) for page in PAGES for link in re.findall(r"\]\(([^):#]+)[#)]", page.read_text(encoding="utf-8"))
    ]
    assert links
    assert [(page.name, link) for page, link in links if not (page.parent / link).exists()] == []
