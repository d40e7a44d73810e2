from random import Random

import pytest

from tests.documents.pdf_files import FILLER, Pdf, wrap

ASTHMA = "根据多年的临床观察和研究，目前不推荐使用普萘洛尔治疗支气管哮喘，急性发作时可以吸入沙丁胺醇。"
ULCER = "消化性溃疡常表现为上腹痛、反酸和嗳气，抑制胃酸可以选用奥美拉唑，疗程一般为四至八周。"
LEFT, RIGHT, N_WIDE = 70, 310, 22


@pytest.mark.parametrize("row_by_row", [False, True])
def test_columns_under_an_abstract_are_read_one_after_the_other(texts, row_by_row):
    pdf = Pdf()
    y = pdf.lines(LEFT, 100, wrap(FILLER * 3, 46)) + 20
    lines = [*wrap(ASTHMA, N_WIDE), *wrap(ULCER, N_WIDE)]
    placed = [(y + 15 * (index % 4), (LEFT, RIGHT)[index // 4], line) for index, line in enumerate(lines)]
    for baseline, x, line in sorted(placed) if row_by_row else placed:
        pdf.lines(x, baseline, [line])
    assert texts("a.pdf", pdf.saved()) == [FILLER * 3, ASTHMA, ULCER]


def test_gaps_that_happen_to_line_up_make_no_columns(texts):
    items = [f"{n}. 第{n}种，少见的感知综合障碍\u3000患者对事物的判断出现障碍，常常不能自知。" for n in (1, 2)]
    pdf = Pdf()
    pdf.lines(LEFT, pdf.lines(LEFT, 100, wrap(FILLER * 3, 46)), [f"  {item}" for item in items])
    assert texts("a.pdf", pdf.saved())[1:] == items


@pytest.mark.parametrize("seed", range(12))
def test_any_flow_of_paragraphs_comes_back_with_the_page_of_each_character(read, seed):
    random = Random(seed)
    n_columns, n_lines = random.choice([1, 2, 3]), random.randint(12, 40)
    width = 46 // n_columns - 1
    clauses = [
        "".join(random.choices("肺炎发热咳嗽治疗药物患者检查血压头痛", k=random.randint(4, 11))) for _ in range(600)
    ]
    paragraphs = ["，".join(random.sample(clauses, random.randint(3, 14))) + "。" for _ in range(25)]
    pdf, pages = Pdf(), []
    for index, line in enumerate(line for paragraph in paragraphs for line in wrap(paragraph, width)):
        column, row = divmod(index, n_lines)
        if index and not index % (n_lines * n_columns):
            pdf.new_page()
        pdf.lines(60 + column % n_columns * (width + 2) * 10, 160 + 15 * row, [line])
        pages += [1 + column // n_columns] * len(line.strip())
    (document,) = read("a.pdf", pdf.saved())
    assert [paragraph.prose.text for paragraph in document.paragraphs] == paragraphs
    assert [document.page_at(at) for at, character in enumerate(document.text) if character != "\n"] == pages


@pytest.mark.parametrize("interruption", ["table", "box", "footnote"])
def test_a_paragraph_goes_on_past_what_interrupts_it(read, interruption):
    lines = wrap(FILLER * 4 + ASTHMA, 30)
    pdf = Pdf()
    y = pdf.lines(LEFT, 600, lines[:-1])
    if interruption == "table":
        pdf.table([LEFT, 200, 370], y + 10, [["疾病", "药物"], ["痛风", "秋水仙碱"], ["疟疾", "氯喹"]])
    elif interruption == "box":
        pdf.frame(
            LEFT,
            y,
            370,
            pdf.lines(LEFT + 10, y + 18, wrap("痛风急性发作时，应当尽早给予秋水仙碱，并且卧床休息，抬高患肢。", 28)),
        )
    else:
        pdf.text(LEFT, 760, "痛风一节由另一位作者撰写。", size=7)
    pdf.new_page()
    pdf.lines(LEFT, 100, [lines[-1], *wrap(ULCER, 30)])
    (document,) = read("a.pdf", pdf.saved())
    found = [paragraph.prose.text for paragraph in document.paragraphs]
    assert (found[0], found[-1]) == (FILLER * 4 + ASTHMA, ULCER)
    assert [document.page_at(document.text.index(word)) for word in ("临床观察", "沙丁胺醇", "痛风", "溃疡")] == [
        1,
        2,
        1,
        2,
    ]


def test_items_with_hanging_lines_stay_apart(read):
    pdf = Pdf()
    y = pdf.lines(LEFT, 100, wrap(FILLER * 3, 30))
    for item in (ASTHMA, ULCER):
        pdf.text(LEFT, y, "●", size=10)
        y = pdf.lines(LEFT + 20, y, wrap(item, 28, 0))
    (document,) = read("a.pdf", pdf.saved())
    assert [(paragraph.prose.text, paragraph.depth) for paragraph in document.paragraphs[1:]] == [
        (ASTHMA, 1),
        (ULCER, 1),
    ]


def test_running_headers_go_though_they_change_and_lie_far_down_the_page(texts):
    pdf = Pdf()
    for page, (title, text) in enumerate([("哮喘", ASTHMA), ("溃疡", ULCER), ("其他", FILLER)], 41):
        pdf.text(LEFT, 105, f"第{page - 40}节 {title}")
        pdf.text(500, 105, str(page))
        pdf.lines(LEFT, 140 + page, wrap(text, 40))
        pdf.text(260, 770, f"第 {page} 页/共 90 页")
        pdf.new_page()
    assert texts("a.pdf", pdf.saved()) == [ASTHMA, ULCER, FILLER]


@pytest.mark.parametrize("kind", ["slanted", "transparent", "pale", "large", "invisible", "off the page"])
def test_watermarks_and_hidden_text_are_not_read(texts, kind):
    pdf = Pdf()
    pdf.lines(LEFT, 400, wrap(ASTHMA, 30))
    if kind == "slanted":
        pdf.canvas.rotate(20)
    elif kind == "transparent":
        pdf.canvas.setFillAlpha(0.2)
    elif kind == "pale":
        pdf.canvas.setFillGray(0.85)
    x = -300 if kind == "off the page" else 200
    pdf.text(x, 408, "内部资料请勿外传", size=24 if kind == "large" else 10, mode=3 * (kind == "invisible"))
    assert texts("a.pdf", pdf.saved()) == [ASTHMA]


def test_contents_references_and_credits_are_left_out(texts):
    pdf = Pdf()
    y = pdf.lines(LEFT, 100, [f"{title}{'…' * 20}{page}" for page, title in enumerate(["哮喘", "溃疡", "痛风"], 1)])
    y = pdf.lines(LEFT, y + 30, [*wrap(ASTHMA, 30), "利益冲突：所有作者均声明不存在利益冲突。"])
    pdf.text(LEFT, y + 10, "参 考 文 献", bold=True)
    y = pdf.lines(
        LEFT, y + 30, ["[1] 某学会. 阿司匹林治疗痛风[J]. 某杂志, 2020, 1(2): 3-4.", "[2] 某学会. 氯喹治疗疟疾"], 8
    )
    pdf.text(LEFT, y + 20, "消化性溃疡", size=14)
    pdf.lines(LEFT, y + 45, wrap(ULCER, 30))
    assert texts("a.pdf", pdf.saved()) == [ASTHMA, "消化性溃疡", ULCER]


def test_amounts_after_rows_of_dots_are_no_contents(texts):
    lines = [
        f"{drug}{'…' * 9}{amount}" for drug, amount in (("阿司匹林", "0.2g"), ("咖啡因", "30mg"), ("可待因", "0.5"))
    ]
    pdf = Pdf()
    pdf.lines(LEFT, 100, [*wrap(FILLER * 4, 40), *lines])
    assert texts("a.pdf", pdf.saved())[1:] == lines


def test_the_labels_of_a_flow_chart_are_left_out_and_counted(read):
    pdf = Pdf()
    y = pdf.lines(LEFT, 100, wrap(ASTHMA, 30))
    for row, label in enumerate(["高血压", "禁用", "氨氯地平"]):
        pdf.frame(170, y + 40 * row, 270, y + 40 * row + 22)
        pdf.wall(220, y + 40 * row + 22, y + 40 * row + 40)
        pdf.text(190, y + 40 * row + 15, label, size=8)
    pdf.text(180, y + 135, "图1 治疗流程", size=8)
    pdf.lines(LEFT, y + 165, wrap(ULCER, 30))
    (document,) = read("a.pdf", pdf.saved())
    assert [paragraph.prose.text for paragraph in document.paragraphs] == [ASTHMA, "图1 治疗流程", ULCER]
    assert document.warnings == ["it has 1 figure whose labels were left out (page 1)"]


@pytest.mark.parametrize("quarter_turns", [1, 2, 3])
def test_text_that_is_turned_on_its_page_is_read(texts, quarter_turns):
    pdf = Pdf(size=(800, 800))
    pdf.canvas.translate(400, 400)
    pdf.canvas.rotate(90 * quarter_turns)
    pdf.canvas.translate(-400, -400)
    pdf.lines(LEFT, 200, [*wrap(ASTHMA, 30), *wrap(ULCER, 30)])
    assert texts("a.pdf", pdf.saved()) == [ASTHMA, ULCER]


def test_a_tab_down_the_pages_edge_joins_no_line(texts):
    pdf = Pdf()
    pdf.lines(LEFT, 300, wrap(FILLER * 5, 40))
    pdf.lines(560, 300, "呼吸系统")
    assert texts("a.pdf", pdf.saved()) == [FILLER * 5]


def test_a_border_round_the_page_makes_no_table_of_it(texts):
    pdf = Pdf()
    pdf.frame(50, 80, 545, 760)
    y = pdf.lines(LEFT, 100, wrap(ASTHMA, 40))
    pdf.table([LEFT, 170, 270, 370], y, [["疾病", "药物", "疗程"], ["痛风", "秋水仙碱", "一周"]], "grid")
    assert texts("a.pdf", pdf.saved()) == [ASTHMA, "疾病", "药物", "疗程", "痛风", "秋水仙碱", "一周"]


WORDS = [
    "表1 用药",
    "续表",
    "图2 流程",
    "注：",
    "1.1 ",
    "【禁忌】",
    "（",
    "）",
    "●",
    "痛风",
    "5 mg",
    "，",
    "。",
    "一、",
    FILLER,
]


@pytest.mark.parametrize("seed", range(30))
def test_a_page_of_scraps_never_breaks_the_reader(read, seed):
    random, pdf = Random(seed), Pdf()
    for _ in range(2):
        for _ in range(random.randint(5, 70)):
            x, y, size = random.randrange(60, 400, 30), random.randrange(60, 400, 13), random.choice([6, 9, 10, 10, 15])
            pdf.text(x, y, "".join(random.choices(WORDS, k=random.randint(1, 2))), size, bold=random.random() < 0.2)
        for _ in range(random.randint(0, 8)):
            pdf.rule(55, random.choice([250, 480, 480]), random.randrange(64, 400, 13))
        for _ in range(random.randint(0, 4)):
            pdf.wall(random.randrange(55, 480, 60), *sorted(random.sample(range(64, 400, 13), 2)))
        pdf.new_page()
    pdf.lines(LEFT, 400, wrap(ASTHMA, 30))
    (document,) = read("a.pdf", pdf.saved())
    assert ASTHMA in document.text
    for paragraph in document.paragraphs:
        printed = document.text[slice(*paragraph.prose.place(0, len(paragraph.prose.text)))]
        assert printed.replace("\n", " ") == paragraph.prose.text  # A number is joined to the title on the next line.
        assert paragraph.title is None or paragraph.title[0] <= paragraph.title[1] <= len(paragraph.prose.text)


def test_the_gap_after_a_title_that_runs_into_its_text_makes_no_columns(texts):
    pdf = Pdf()
    y = pdf.lines(LEFT, 100, wrap(FILLER * 3, 46))
    end = pdf.text(LEFT + 20, y, "3. 少见的感觉倒错和错觉")
    pdf.text(end + 15, y, ASTHMA[:31])
    pdf.lines(LEFT, y + 15, [ASTHMA[31:40] + "。", *wrap(FILLER * 3, 46)])
    assert texts("a.pdf", pdf.saved())[1] == f"3. 少见的感觉倒错和错觉\u3000{ASTHMA[:40]}。"


def test_a_numbered_item_of_two_full_lines_is_whole(texts):
    items = ["1. 超重和肥胖的成人患者的体重管理方式包括生活方式干预和药物以及手术等综合手段。", "2. 应当戒烟。"]
    pdf = Pdf()
    y = pdf.lines(LEFT, 100, wrap(FILLER * 4, 20))
    for row, (indent, line) in enumerate([(0, items[0][:22]), (13, items[0][22:]), (0, items[1])]):
        pdf.text(LEFT + indent, y + 15 * row, line)
    assert texts("a.pdf", pdf.saved())[1:] == items


def test_addresses_and_lists_of_members_are_left_out(texts):
    members = "参加讨论的专家：" + "；".join(f"第{number}人民医院（某某）" for number in "一二三四")
    pdf = Pdf()
    y = 100
    for text in ("某某，某医院神经内科，Email：someone@example.org", ASTHMA, members):
        y = pdf.lines(LEFT, y, wrap(text, 36)) + 20
    assert texts("a.pdf", pdf.saved()) == [ASTHMA]
