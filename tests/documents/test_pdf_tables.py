import pytest
from PIL import Image

from kgbuild.documents.blocks import text_blocks
from tests.documents.pdf_files import FILLER, Pdf, wrap

EDGES = [70, 150, 290, 430]
ROWS = [
    ["药物", "适应证", "禁忌证"],
    ["美托洛尔", "心绞痛和心肌梗死之后的长期治疗，快速性心律失常，慢性心力衰竭", "支气管痉挛"],
    ["氢氯噻嗪", "水肿", "痛风，以及严重的低钾血症和低钠血症"],
    ["精氨酸培哚普利氨氯地平", "原发性高血压", "妊娠"],
    ["氯沙坦", "糖尿病肾病", "双侧肾动脉狭窄，高钾血症，妊娠期和哺乳期的妇女，严重肾功能不全"],
]


def page_with_text():
    pdf = Pdf()
    pdf.lines(70, 100, wrap(FILLER * 5, 36))
    return pdf


def rows_of(document):
    rows, last = [], None
    for paragraph in document.paragraphs:
        if paragraph.cell:
            rows += [[]] if last is None or paragraph.cell.row != last.row else []
            rows[-1].append(paragraph.prose.text)
        last = paragraph.cell
    return rows


@pytest.mark.parametrize("by_line", [False, True], ids=["stored by cell", "stored by line"])
@pytest.mark.parametrize("centred", [False, True], ids=["top", "centred"])
@pytest.mark.parametrize("style", ["three rules", "grid", "bare"])
def test_a_cell_is_whole_and_in_its_row(read, style, centred, by_line):
    pdf = page_with_text()
    pdf.text(200, 212, "表1 常用降压药", size=9)
    pdf.table(EDGES, 218, ROWS, style, centred, by_line)
    (document,) = read("a.pdf", pdf.saved())
    assert rows_of(document) == ROWS
    assert {block.text: block.section for block in text_blocks(document)}["支气管痉挛"][-2:] == ["美托洛尔", "禁忌证"]


def test_a_dashed_grid_with_merged_cells(read):
    pdf = page_with_text()
    pdf.canvas.setDash(1, 2)
    for y, right in ((200, 430), (220, 430), (240, 250), (260, 430), (280, 430)):
        pdf.rule(70, right, y)
    for x, bottom in ((70, 280), (160, 280), (250, 260), (430, 280)):
        pdf.wall(x, 200, bottom)
    for y, cells in ((214, ["药物", "剂量", "不良反应"]), (234, ["依那普利", "5 mg"]), (254, ["卡托普利", "25 mg"])):
        for x, text in zip((75, 165, 255), cells, strict=False):
            pdf.text(x, y, text, size=9)
    pdf.text(255, 244, "咳嗽", size=9)
    pdf.text(75, 274, "氯沙坦", size=9)
    pdf.text(280, 274, "见说明书", size=9)
    assert rows_of(*read("a.pdf", pdf.saved()))[1:] == [
        ["依那普利", "5 mg", "咳嗽"],
        ["卡托普利", "25 mg", "咳嗽"],
        ["氯沙坦", "见说明书", "见说明书"],
    ]


def test_a_title_over_two_columns_and_the_name_of_a_group(sections):
    pdf = page_with_text()
    pdf.text(200, 192, "表1 剂量", size=9)
    for y, left in ((200, 70), (216, 200), (232, 70), (290, 70)):
        pdf.rule(left, 430, y)
    for x, y, text in (
        (75, 220, "药物"),
        (285, 212, "每日剂量"),
        (220, 228, "成人"),
        (340, 228, "儿童"),
        (75, 246, "青霉素类"),
        (85, 262, "阿莫西林"),
        (220, 262, "1.5 g"),
        (340, 262, "0.5 g"),
        (75, 278, "红霉素"),
        (220, 278, "2 g"),
        (340, 278, "0.8 g"),
    ):
        pdf.text(x, y, text, size=9)
    found = sections("a.pdf", pdf.saved())
    assert found["0.5 g"] == "剂量 > 青霉素类 > 阿莫西林 > 每日剂量儿童"
    assert found["2 g"] == "剂量 > 红霉素 > 每日剂量成人"


def test_a_class_of_drugs_has_a_row_for_each(read):
    rows = [
        ["类别", "药物", "不良反应"],
        ["利尿剂", "呋塞米", "低钾血症"],
        ["", "螺内酯", "高钾血症"],
        ["其他", "可乐定", "口干"],
    ]
    pdf = page_with_text()
    pdf.table(EDGES, 200, rows)
    assert rows_of(*read("a.pdf", pdf.saved()))[2] == ["利尿剂", "螺内酯", "高钾血症"]


@pytest.mark.parametrize(("style", "repeats_header"), [("three rules", True), ("grid", True), ("grid", False)])
def test_a_table_goes_on_over_the_page(read, style, repeats_header):
    pdf = page_with_text()
    pdf.text(200, 592, "表1 常用降压药", size=9)
    pdf.table(EDGES, 600, ROWS[:3], style)
    pdf.new_page()
    if repeats_header:
        pdf.text(70, 92, "续表1", size=9)
    pdf.table(EDGES, 100, ROWS[:1] * repeats_header + ROWS[3:], style)
    (document,) = read("a.pdf", pdf.saved())
    (block,) = [block for block in text_blocks(document) if block.text == "妊娠"]
    assert (block.page, block.section) == (2, ["常用降压药", "精氨酸培哚普利氨氯地平", "禁忌证"])


def test_a_cell_that_the_page_cuts_is_whole(read):
    pdf = page_with_text()
    pdf.table(EDGES, 700, [ROWS[0], ["美托洛尔", "心绞痛", "严重的心动过缓，以及支气管"]], "grid")
    pdf.new_page()
    pdf.table(EDGES, 100, [["", "", "痉挛"], ROWS[2]], "grid")
    (document,) = read("a.pdf", pdf.saved())
    assert rows_of(document)[1] == ["美托洛尔", "心绞痛", "严重的心动过缓，以及支气管痉挛"]
    assert [document.page_at(document.text.index(word)) for word in ("支气管", "痉挛")] == [1, 2]


def test_a_table_stands_under_the_heading_of_the_text_that_cites_it(sections):
    pdf = Pdf()
    for y, title, text in ((100, "高血压", "常用的药物见表1。"), (200, "痛风", "")):
        pdf.text(70, y, title, size=14)
        pdf.lines(70, y + 25, wrap(FILLER * 2 + text, 36))
    pdf.text(200, 592, "表1 用药", size=9)
    pdf.table(EDGES, 600, ROWS)
    assert sections("a.pdf", pdf.saved())["水肿"] == "高血压 > 用药 > 氢氯噻嗪 > 适应证"


@pytest.mark.parametrize("kind", ["picture", "jumble"])
def test_a_table_that_cannot_be_made_out_is_left_out_and_counted(read, kind):
    pdf = page_with_text()
    pdf.text(200, 192, "表1 常用降压药", size=9)
    if kind == "picture":
        pdf.picture(Image.new("L", (40, 20), 128), (70, 200, 430, 300))
    else:
        pdf.table(EDGES, 200, ROWS[:1], "bare")
        for y in (200, 218, 320):
            pdf.rule(70, 430, y)
        for row in range(6):
            pdf.text(75 + 17 * row, 232 + 14 * row, "美托洛尔和氢氯噻嗪", size=9)
            pdf.text(185 + 17 * row, 232 + 14 * row, "支气管痉挛以及痛风和妊娠", size=9)
    (document,) = read("a.pdf", pdf.saved())
    assert "痉挛" not in document.text
    assert document.warnings == ["it has 1 table left out, whose cells could not be made out (page 1)"]


def test_a_cell_beside_a_class_and_its_drugs_is_whole_for_each(read):
    pdf = page_with_text()
    for y in (200, 218, 320):
        pdf.rule(70, 330, y)
    harms = {
        "三环类": "过量时有心脏毒性，可以引起口干和便秘以及认知损害，长期治疗之后体重增加",
        "四环类": "常见的是嗜睡和头晕，偶尔引起粒细胞减少以及癫痫发作，老年患者应当减量",
    }
    drugs = {"三环类": ["丙咪嗪", "阿米替林"], "四环类": ["麦普替林", "米安色林"]}
    pdf.text(75, 212, "药物", size=9)
    pdf.text(200, 212, "不良反应", size=9)
    for y, (name, harm) in zip((232, 272.5), harms.items(), strict=True):
        pdf.lines(75, y, [name, *(f" {drug}" for drug in drugs[name])], 9)
        pdf.lines(200, y, wrap(harm, 14, 0), 9)
    expected = [[name, harm] for group, harm in harms.items() for name in (group, *drugs[group])]
    assert rows_of(*read("a.pdf", pdf.saved()))[1:] == expected


def test_the_name_of_a_group_is_not_the_rest_of_a_long_name(sections):
    pdf = page_with_text()
    for y in (200, 218, 300):
        pdf.rule(70, 260, y)
    pdf.lines(75, 232, ["三环类", " 多塞平", " 盐酸氯丙咪嗪缓释片", "再摄取抑制剂", " 氟西汀"], 9)
    for y, text in ((212, "每日剂量"), (245.5, "300 mg"), (259, "250 mg"), (286, "80 mg")):
        pdf.text(175, y, text, size=9)
    pdf.text(75, 212, "药物", size=9)
    assert sections("a.pdf", pdf.saved())["80 mg"] == "再摄取抑制剂 > 氟西汀 > 每日剂量"


def test_an_appendix_that_is_a_table_stands_under_no_chapter(sections):
    pdf = Pdf()
    pdf.text(70, 100, "第九章 痛风", size=10, bold=True)
    pdf.lines(70, 125, wrap(FILLER * 4, 36))
    pdf.text(200, 592, "附录1 常用降压药", size=9)
    pdf.table(EDGES, 600, ROWS)
    assert sections("a.pdf", pdf.saved())["水肿"] == "常用降压药 > 氢氯噻嗪 > 适应证"


def test_an_index_is_no_table(read):
    pdf = page_with_text()
    pdf.text(70, 190, "中英文索引", size=16)
    pdf.table(EDGES[:3], 220, [["痛风", "gout"], ["哮喘", "asthma"], ["贫血", "anemia"]], "grid")
    assert "哮喘" not in read("a.pdf", pdf.saved())[0].text


def test_a_table_with_two_untitled_columns_is_left_out(read):
    pdf = page_with_text()
    rows = [
        ["", "", "药物"],
        ["第一代", "丁酰苯类", "氟哌啶醇"],
        ["第一代", "苯酰胺类", "舒必利"],
        ["第二代", "其他", "氯氮平"],
    ]
    pdf.text(200, 192, "表1 抗精神病药", size=9)
    pdf.table(EDGES, 200, rows)
    (document,) = read("a.pdf", pdf.saved())
    assert document.warnings == ["it has 1 table left out, whose cells could not be made out (page 1)"]


def three_rules(header, edges, bottom):
    pdf = page_with_text()
    pdf.text(200, 192, "表1 用药", size=9)
    pdf.table(edges, 200, [header], "bare")
    for y in (200, 218, bottom):
        pdf.rule(edges[0], edges[-1], y)
    return pdf


def test_lists_side_by_side_are_read_one_after_the_other(sections):
    pdf = three_rules(["危险因素", "靶器官损害"], [70, 200, 330], 330)
    pdf.lines(
        75,
        232,
        ["吸烟（包括长期接触他人的", " 烟雾）", "肥胖（以腰围和体重指数为", " 依据）", "高龄", "家族史", "嗜酒"],
        9,
    )
    y = pdf.lines(205, 232, ["蛋白尿", "左心室肥厚（以超声心动图", " 为准）", "颈动脉斑块（以超声检查的"], 9)
    pdf.lines(205, y, [" 结果为准，每年复查一次，", " 必要时做造影，或者磁共振", " 成像）"], 9)
    found = sections("a.pdf", pdf.saved())
    assert (found["高龄"], found["左心室肥厚（以超声心动图为准）"]) == ("用药 > 危险因素", "用药 > 靶器官损害")


def test_a_table_of_figures_has_a_row_a_line(sections):
    rows = [["年龄", "身高", "下限", "上限"]]
    rows += [["" if n % 7 else f"{3 + n // 7}岁", f"P{n}", str(60 + n), str(100 + n)] for n in range(21)]
    pdf = page_with_text()
    pdf.text(200, 192, "表1 血压", size=9)
    pdf.table([70, 160, 250, 340, 430], 200, rows, by_line=True)
    assert sections("a.pdf", pdf.saved())["113"] == "血压 > 4岁 > 上限"


def test_a_label_that_runs_down_the_side_stays_out_of_the_names(sections):
    pdf = page_with_text()
    pdf.text(200, 192, "表1 用药", size=9)
    bottom = pdf.table([85, *EDGES[1:]], 200, ROWS, "bare")
    for y in (200, 218, bottom):
        pdf.rule(70, 430, y)
    for number, hanzi in enumerate("常用的降压药"):
        pdf.text(72, 236 + 9.5 * number, hanzi, size=9)
    assert sections("a.pdf", pdf.saved())["水肿"] == "用药 > 氢氯噻嗪 > 适应证"


def test_a_second_column_needs_no_title(sections):
    pdf = page_with_text()
    pdf.table(EDGES, 200, [["类别", "", "禁忌"], ["利尿剂", "呋塞米", "无尿"], ["利尿剂", "螺内酯", "高钾"]], "grid")
    assert sections("a.pdf", pdf.saved())["高钾"] == "利尿剂 > 螺内酯 > 禁忌"


def test_each_drug_of_a_class_keeps_its_own_dose(sections):
    pdf = three_rules(["类别", "药物", "剂量"], [70, 150, 290, 350], 290)
    pdf.text(75, 232, "利尿剂", size=9)
    pdf.lines(155, 232, ["呋塞米", "螺内酯", "布美他尼"], 9)
    pdf.lines(293, 232, ["40 mg，2次/日", "20 mg，3次/日", "0.5 mg，1次/日"], 9)
    assert sections("a.pdf", pdf.saved())["20 mg，3次/日"] == "用药 > 利尿剂 > 螺内酯 > 剂量"


def test_a_caption_may_be_below(sections):
    pdf = page_with_text()
    bottom = pdf.table(EDGES, 200, ROWS)
    pdf.text(200, bottom + 14, "表1 常用降压药", size=9)
    pdf.lines(70, bottom + 40, wrap(FILLER * 2, 36))
    assert sections("a.pdf", pdf.saved())["水肿"] == "常用降压药 > 氢氯噻嗪 > 适应证"
