from random import Random

import pytest

from tests.documents.office_files import paragraph, word_file
from tests.helpers import as_pdf


@pytest.mark.parametrize(
    ("lines", "read_as"),
    [
        (["体征：□水肿 ☑黄疸、☑腹水 □紫绀。"], ["体征：黄疸、腹水。"]),
        (["体征：水肿□ 黄疸☑ 腹水☑"], ["体征：黄疸、腹水"]),
        (["体征：☒黄疸 ☐水肿 用药：☐吗啡 ☒茶碱"], ["体征：黄疸 用药：茶碱"]),
        (["体征：☑黄疸 ☒水肿"], ["体征：黄疸"]),
        (["体征：□√黄疸 □水肿 ■腹水"], ["体征：黄疸、腹水"]),
        (["■黄疸 □水肿"], ["黄疸"]),
        (["☑ 茶碱", "□ 吗啡", "既往：□哮喘 □痛风"], ["茶碱", "既往："]),
        (["□ 查血常规", "□ 吸氧"], ["查血常规", "吸氧"]),
    ],
)
def test_a_form_says_only_what_is_ticked(texts, lines, read_as):
    assert texts("a.txt", "\n".join(lines)) == read_as


def field(settings):
    return f"<w:r><w:fldChar><w:ffData><w:checkBox>{settings}</w:checkBox></w:ffData></w:fldChar></w:r>"


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.md", "- [ ] 吗啡\n- [x] 茶碱"),
        ("a.html", "<p><input type=checkbox>吗啡 <input type=checkbox checked>茶碱"),
        ("a.docx", word_file(paragraph(field('<w:default w:val="0"/>'), "吗啡", field("<w:checked/>"), "茶碱"))),
        ("a.pdf", as_pdf([(0, "□吗啡 ■茶碱")])),
    ],
    ids=lambda value: value[:6] if value[:2] == "a." else "",
)
def test_each_format_has_boxes_of_its_own(texts, name, data):
    assert texts(name, data)[-1:] == ["茶碱"]
    assert "吗啡" not in "".join(texts(name, data))


def test_any_mix_of_boxes_leaves_words_in_their_places(read):
    random = Random(0)
    for _ in range(300):
        text = "始" + "".join(random.choices([*"□☑☒■√ 、：。", "甲", "乙"], k=12))
        (document,) = read("a.txt", text)
        for prose in (own.prose for own in document.paragraphs):
            for index, character in enumerate(prose.text):
                assert character not in "甲乙" or text[slice(*prose.place(index, index + 1))] == character
