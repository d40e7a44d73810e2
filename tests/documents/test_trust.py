import pytest

from kgbuild.core.errors import UnreadableFile

SOUND = "急性胆囊炎多由结石梗阻引起，主要表现为右上腹持续性疼痛，可用头孢曲松治疗。"
GARBLED = SOUND[:12].encode("gbk").decode("latin-1")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("picture.md", "![](scan.png)"),
        ("code.md", f"```\n{SOUND}\n```"),
        ("script.html", "<body><script>draw()</script><img src=scan.png></body>"),
        ("controls.txt", "\u200b\u200b"),
        ("blank.csv", "id,text\n1,\n2,"),
    ],
)
def test_content_without_text_is_a_failure(read, name, content):
    with pytest.raises(UnreadableFile, match=r"no text|no row has any text"):
        read(name, content)


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.html", "a.csv"])
def test_a_garbled_file_is_a_failure(read, name):
    with pytest.raises(UnreadableFile, match="garbled"):
        read(name, f"text\n{GARBLED}")


def test_a_garbled_paragraph_is_left_out_and_named(read):
    (document,) = read("a.md", f"{SOUND}\n\n{GARBLED}")
    assert [paragraph.prose.text for paragraph in document.paragraphs] == [SOUND]
    assert document.warnings[0].startswith("garbled paragraphs that were left out: 1")


def test_text_under_a_garbled_heading_does_not_fall_to_the_one_before(sections):
    assert sections("a.md", f"# 疟疾\n\n{SOUND}\n\n# {GARBLED}\n\n末段。")["末段。"] == "\ufffd"


def test_a_garbled_row_does_not_fail_the_others(read):
    sound, garbled = read("a.csv", f"text\n{SOUND}\n{GARBLED}")
    assert (sound.warnings, garbled.paragraphs, len(garbled.warnings)) == ([], [], 1)


@pytest.mark.parametrize(
    "text", ["Малярия лечится", "マラリアの治療について", "말라리아 치료", "䗪虫、菝葜、䓖、㕮咀和蕲蛇都是中药"]
)
def test_foreign_words_and_rare_names_are_not_garbled(texts, text):
    assert texts("a.txt", text) == [text]


def test_private_codes_are_counted(read):
    (document,) = read("a.txt", f"{SOUND}每次\ue123片。")
    assert document.warnings == ["characters that were lost or have a private code: 1, such as U+E123"]


@pytest.mark.parametrize(
    ("written", "printed"),
    [
        ("维生素D²、钙剂¹²和B12⁴。", "维生素D、钙剂和B12。"),
        ("IL-10³、肌钙蛋白I²、玉米³，I²=45%，10⁵-10⁶", "IL-10、肌钙蛋白I、玉米，I²=45%，10⁵-10⁶"),
        ("IL-6³升高，CD4⁺细胞²减少", "IL-6升高，CD4⁺细胞减少"),
        ("10⁹/L，5x10¹²，10⁻³，75mg/m²，min⁻¹，Fe³⁺，¹³¹I，χ²", "10⁹/L，5x10¹²，10⁻³，75mg/m²，min⁻¹，Fe³⁺，¹³¹I，χ²"),
    ],
)
def test_a_citation_mark_is_dropped_and_a_power_is_kept(texts, written, printed):
    assert texts("a.txt", written) == [printed]
