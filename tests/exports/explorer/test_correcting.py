"""Correcting a fact, and adding one by marking words."""

import pytest
from playwright.sync_api import expect

from tests.exports.explorer.browsing import export, give, open_row, row, saved_file
from tests.helpers import statement

SENTENCE = "哮喘，沙丁胺醇雾化是急性发作时的首选，重症加用异丙托溴铵。"
MARK = """(quote, words) => {
  const texts = document.createTreeWalker(quote, NodeFilter.SHOW_TEXT);
  while (!texts.nextNode().data.includes(words));
  const at = texts.currentNode.data.indexOf(words);
  getSelection().setBaseAndExtent(texts.currentNode, at, texts.currentNode, at + words.length);
}"""


@pytest.fixture
def page(workspace, explore):
    misread = statement("哮喘", "病因", "沙丁胺醇", text=SENTENCE, when="重症")
    export(workspace, {"a.txt": [misread, statement("哮喘", "药物治疗", "茶碱")]})
    return explore("#entity=哮喘")


def mark(page, words, use):
    page.locator("#editor blockquote").evaluate(MARK, words)
    page.locator(".marking").get_by_role("button", name=use).click()


def applied(page, workspace):
    assert "Warning" not in workspace.ok("review", saved_file(page)).err
    page.reload()
    expect(page.locator("#save")).to_be_hidden()
    return {
        (edge["predicate"], edge["object"]): (edge["qualifiers"], [piece["text"] for piece in edge["evidence"]])
        for edge in workspace.edges()
    }


def test_a_corrected_fact_keeps_its_quote_and_the_correction_can_be_undone(page, workspace):
    give(page, "沙丁胺醇", "Correct")
    page.locator("#editor").get_by_label("Predicate").select_option("药物治疗")
    page.get_by_role("button", name="Remove").click()
    mark(page, "急性发作", "when")
    mark(page, "首选", "grade")
    page.get_by_role("button", name="Done").click()
    expect(row(page, "沙丁胺醇")).to_contain_text("哮喘 → 药物治疗 → 沙丁胺醇（条件：急性发作；级别：首选）")
    facts = applied(page, workspace)
    assert facts["药物治疗", "沙丁胺醇"] == ([{"when": ["急性发作"], "grade": ["首选"]}], [SENTENCE])
    assert ("病因", "沙丁胺醇") not in facts

    page.locator("#verdicts").click()
    page.get_by_role("button", name="Undo").click()
    assert set(applied(page, workspace)) == {("病因", "沙丁胺醇"), ("药物治疗", "茶碱")}


def test_a_fact_is_added_by_marking_words(page, workspace):
    give(page, "沙丁胺醇", "Add a fact")
    page.locator("#editor").get_by_label("Predicate").select_option("药物治疗")
    mark(page, "异丙托溴铵", "Object")
    mark(page, "重症", "when")
    page.get_by_role("button", name="Done").click()
    facts = applied(page, workspace)
    assert facts["药物治疗", "异丙托溴铵"] == ([{"when": ["重症"]}], [SENTENCE])
    assert ("病因", "沙丁胺醇") in facts
    expect(open_row(page, "异丙托溴铵").locator("mark")).to_have_text(["哮喘", "重症", "异丙托溴铵"])


def test_words_that_are_marked_beside_the_quote_bring_their_sentence(project, explore):
    project.write({"a.md": "# 肺炎\n\n首选阿莫西林治疗。也有人用甲乙丙汤。其余从略。\n"})
    project.ok("run", "corpus")
    page = explore("#entity=肺炎")
    give(page, "阿莫西林", "Add a fact")
    mark(page, "甲乙丙", "Object")
    page.get_by_role("button", name="Done").click()
    assert applied(page, project)["药物治疗", "甲乙丙"][1] == ["首选阿莫西林治疗。也有人用甲乙丙汤。"]


def test_each_quote_of_a_fact_can_get_its_own_qualifiers(workspace, explore):
    sentences = {"儿童": "哮喘，茶碱可用于儿童。", "老人": "哮喘，茶碱可用于老人。"}
    export(
        workspace, {f"{who}.txt": [statement("哮喘", "药物治疗", "茶碱", text=text)] for who, text in sentences.items()}
    )
    page = explore("#entity=哮喘")
    quotes = open_row(page, "茶碱").locator("blockquote")
    for who in sentences:
        quotes.filter(has_text=who).get_by_role("button", name="Correct this").click()
        mark(page, who, "when")
        page.get_by_role("button", name="Done").click()
    assert sorted(way["when"] for way in applied(page, workspace)["药物治疗", "茶碱"][0]) == [["儿童"], ["老人"]]


def test_what_would_have_the_file_refused_is_refused_in_the_page(page, workspace):
    give(page, "茶碱", "Reject")
    give(page, "沙丁胺醇", "Correct")
    editor = page.locator("#editor")
    editor.get_by_label("Predicate").select_option("药物治疗")
    for name, kind, words in [
        ("哮喘", "when", "two different"),
        ("茶碱", "effect", "cannot have"),
        ("茶碱", "when", "First undo"),
    ]:
        editor.get_by_role("textbox", name="Object").fill(name)
        editor.get_by_label("Kind").select_option(kind)
        editor.get_by_role("button", name="Done").click()
        expect(editor.get_by_role("alert")).to_contain_text(words)
    editor.get_by_role("button", name="Cancel").click()
    assert set(applied(page, workspace)) == {("病因", "沙丁胺醇")}
