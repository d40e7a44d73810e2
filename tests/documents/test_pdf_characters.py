import pytest

from kgbuild.core.errors import UnreadableFile
from tests.documents.pdf_files import FILLER, Pdf, wrap

pytestmark = pytest.mark.usefixtures("without_ocr")

DOSE = "痛风可用秋水仙碱，每次0.5mg；IL-1升高。"


def one_line(text, codes=None, **options):
    pdf = Pdf(embedded=True)
    pdf.text(70, 200, text, **options)
    return pdf.saved(codes)


@pytest.mark.parametrize("spacing", [0, 1, 3, 6])
def test_letter_spacing_makes_no_blanks(texts, spacing):
    assert texts("a.pdf", one_line("肺炎禁用阿莫西林，可查MRI和CRP。", spacing=spacing)) == [
        "肺炎禁用阿莫西林，可查MRI和CRP。"
    ]


def test_latin_words_keep_their_blanks_also_at_a_lines_end(texts):
    pdf = Pdf()
    end = pdf.text(70, 200, "这种疾病在英文里叫作多发性硬化（relapsing")
    pdf.text(end + 3, 200, "multiple")
    pdf.text(70, 215, "sclerosis），并不少见。")
    assert texts("a.pdf", pdf.saved()) == ["这种疾病在英文里叫作多发性硬化（relapsing multiple sclerosis），并不少见。"]


def test_text_printed_twice_for_bold_is_read_once(texts):
    pdf = Pdf()
    for shift in (0, 0.3):
        pdf.text(70 + shift, 200, "孕妇禁用，哺乳期妇女慎用。")
    assert texts("a.pdf", pdf.saved()) == ["孕妇禁用，哺乳期妇女慎用。"]


@pytest.mark.parametrize(
    "codes",
    [
        {"风": 0x2EDB, "用": 0x2F64, "水": 0x2F54},
        {"，": 0xA3AC, "。": 0xA3AE, "；": 0xA3BB},
        {".": 0xE010, "-": 0xE011},
        {".": 0xE7C3, "-": 0xFFE3},
        {"0": 0xF356, "1": 0xF357, "5": 0xF35B},
        {"I": 0xFF29, "L": 0xFF2C, "0": 0xFF10, "5": 0xFF15},
    ],
    ids=["radicals", "Founder's marks", "Founder's point", "known by shape", "Source Han's digits", "wide codes"],
)
def test_characters_are_read_as_printed(read, codes):
    (document,) = read("a.pdf", one_line(DOSE, codes))
    assert (document.text, document.warnings) == (f"{DOSE}\n", [])


def test_ten_private_codes_in_a_row_are_the_digits(texts):
    text = "每日1次，每次10mg，共12天；第3、4、5、6、7、8、9周各查1次。"
    assert texts("a.pdf", one_line(text, {str(digit): 0xE420 + digit for digit in range(10)})) == [text]


def test_citations_go_and_powers_stay(texts):
    pdf, x = Pdf(), 70
    for text, raised in [
        ("维生素D", "2"),
        ("有效", "[3-5]"),
        ("，白细胞4×10", "9"),
        ("/L，每日2g/m", "2"),
        ("，补Ca", "2+"),
        ("[6]。", ""),
    ]:
        x = pdf.text(pdf.text(x, 200, text), 196, raised, size=6)
    assert texts("a.pdf", pdf.saved()) == ["维生素D有效，白细胞4×10⁹/L，每日2g/m²，补Ca²⁺。"]


def test_a_character_of_unknown_meaning_is_marked_and_counted(read):
    (document,) = read("a.pdf", one_line(DOSE, {"碱": 0xE123}))
    assert document.text == DOSE.replace("碱", "\ufffd") + "\n"
    assert document.warnings == ["it has 1 character of unknown meaning (page 1)"]


GARBLINGS = {
    "private codes": lambda index: 0xE100 + 3 * index,
    "signs": lambda index: 0x21 + index,
    "rare hanzi": lambda index: 0x3500 + index,
}


@pytest.mark.parametrize("code", GARBLINGS.values(), ids=GARBLINGS)
def test_a_garbled_file_is_refused_with_the_cause_and_the_remedy(read, code):
    with pytest.raises(UnreadableFile, match=r"garbled.*no map to Unicode.*pip install '\.\[ocr\]'"):
        read(
            "a.pdf", one_line(FILLER, {character: code(index) for index, character in enumerate(dict.fromkeys(FILLER))})
        )


def test_a_garbled_page_is_left_out_and_counted(read):
    pdf = Pdf(embedded=True)
    pdf.text(70, 200, DOSE)
    pdf.new_page()
    pdf.lines(70, 300, wrap(FILLER, 20))
    (document,) = read("a.pdf", pdf.saved({mark: 0xE100 + 3 * n for n, mark in enumerate(set(FILLER) - set(DOSE))}))
    assert document.text == f"{DOSE}\n"
    assert [warning.partition(",")[0] for warning in document.warnings] == ["it has 1 page left out as garbled"]
    assert "(page 2)" in document.warnings[0]


@pytest.mark.parametrize(
    ("pieces", "expected"),
    [
        ([("携带CYP2C9", "*"), ("3者禁用", "*"), ("。", "")], "携带CYP2C9*3者禁用。"),
        ([("注：", "a"), ("：指成人。", "b"), ("：指儿童。", "")], "注：指成人。指儿童。"),
    ],
    ids=["an allele", "notes"],
)
def test_a_raised_mark_stays_only_if_it_is_part_of_a_name(texts, pieces, expected):
    pdf, x = Pdf(), 70
    for text, raised in pieces:
        x = pdf.text(pdf.text(x, 200, text), 196, raised, size=6)
    assert texts("a.pdf", pdf.saved()) == [expected]


def test_a_number_after_a_subscript_is_no_part_of_the_name(texts):
    pdf = Pdf()
    end = pdf.text(pdf.text(70, 200, "可以降低维生素B"), 202, "12", size=6)
    pdf.text(end + 0.5, 200, "30%。")
    assert texts("a.pdf", pdf.saved()) == ["可以降低维生素B12 30%。"]


def test_a_ligature_gives_both_its_letters(texts):
    data = one_line("咖啡因（ca#eine）可致心悸。").replace(b"> <0023>", b"> <FB00>")
    assert texts("a.pdf", data) == ["咖啡因（caffeine）可致心悸。"]


def test_a_loosely_set_line_keeps_its_decimals_whole(texts):
    pdf = Pdf()
    end = pdf.text(pdf.text(70, 200, "病死率分别为", spacing=3), 200, "14.")
    pdf.text(pdf.text(end + 5, 200, "5%"), 200, "左右。", spacing=3)
    assert texts("a.pdf", pdf.saved()) == ["病死率分别为14.5%左右。"]
