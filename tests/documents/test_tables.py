import pytest

TWO_HEADER_ROWS = """<table><caption>用药</caption>
<tr><td rowspan=2>疾病</td><td colspan="2">药物</td></tr>
<tr><td>首选</td><td>禁<br>用</td></tr>

<tr><td colspan=3>呼吸系统</td></tr>
<tr><td>哮喘</td><td>茶碱</td><td rowspan="2">吗啡</td></tr>
<tr><td>肺心病<td>呋塞米
</table>

表后的话。"""


def html_table(*rows):
    return (
        "<table>" + "".join("<tr>" + "".join(f"<td>{cell}</td>" for cell in row.split()) for row in rows) + "</table>"
    )


@pytest.mark.parametrize("name", ["a.html", "a.md"])
def test_a_cell_stands_under_its_caption_band_row_and_headers(sections, name):
    found = sections(name, TWO_HEADER_ROWS)
    assert found["茶碱"] == "用药 > 呼吸系统 > 哮喘 > 药物 > 首选"
    assert found["吗啡"] == "用药 > 呼吸系统 > 肺心病 > 药物 > 禁用"
    assert found["表后的话。"] == ""


@pytest.mark.parametrize(
    ("rows", "section"),
    [
        (["疾病 首选药物 禁用药物", "哮喘 茶碱 甲"], "哮喘 > 禁用药物"),
        (["疾病 表现 治疗", "哮喘 喘息 甲"], "哮喘 > 治疗"),
        (["疾病 药物 剂量", "哮喘 茶碱 甲"], "哮喘 > 茶碱 > 剂量"),
        (["分类 品种 禁忌", "利尿剂 呋塞米 甲"], "利尿剂 > 呋塞米 > 禁忌"),
    ],
)
def test_the_second_cell_names_the_row_only_where_its_header_says_so(sections, rows, section):
    assert sections("a.html", html_table(*rows))["甲"] == section


def test_the_paragraph_that_numbers_a_table_is_its_caption(sections):
    assert sections("a.md", "表2 孕妇禁用的药\n\n|药名|\n|-|\n|华法林|")["华法林"] == "孕妇禁用的药 > 药名"


def test_a_form_has_no_header(sections):
    assert sections("a.html", html_table("【品名】 氯喹", "【禁忌】 孕妇", "【贮藏】 避光"))["孕妇"] == "禁忌"


def test_a_table_that_lays_out_a_page_is_read_as_the_page(sections):
    page = f"<table><tr><td><h1>哮喘</h1><tr><td>{html_table('首选 禁用', '茶碱 吗啡')}<p>正文。</table>"
    found = sections("a.html", page)
    assert (found["茶碱"], found["正文。"]) == ("哮喘 > 首选", "哮喘")
