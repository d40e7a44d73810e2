import pytest

from kgbuild.core.errors import UnreadableFile
from tests.documents.office_files import as_strict, cell, control, paragraph, rewritten, row, run, table, word_file

RAISED, LOWERED = '<w:vertAlign w:val="superscript"/>', '<w:vertAlign w:val="subscript"/>'


def scheme(*levels, overrides=""):
    """Lists 1 and 2, which share the levels."""
    written = "".join(
        f'<w:lvl w:ilvl="{n}"><w:start w:val="1"/><w:numFmt w:val="{style}"/><w:lvlText w:val="{label}"/></w:lvl>'
        for n, (style, label) in enumerate(levels)
    )
    return (
        f'<w:abstractNum w:abstractNumId="7">{written}</w:abstractNum>'
        '<w:num w:numId="1"><w:abstractNumId w:val="7"/></w:num>'
        f'<w:num w:numId="2"><w:abstractNumId w:val="7"/>{overrides}</w:num>'
    )


def item(text, level=0, list_id=1):
    return paragraph(text, settings=f'<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="{list_id}"/></w:numPr>')


def box(*paragraphs):
    content = f"<w:txbxContent>{''.join(map(paragraph, paragraphs))}</w:txbxContent>"
    copies = f"<mc:Choice>{content}</mc:Choice><mc:Fallback>{content}</mc:Fallback>"
    return f"<w:r><mc:AlternateContent>{copies}</mc:AlternateContent></w:r>"


def test_automatic_numbers_give_the_outline(sections):
    body = [item("疟疾"), item("治疗", 1), paragraph("用氯喹。"), item("癫痫"), item("预防", 1), paragraph("戒酒。")]
    found = sections("a.docx", word_file(*body, numbering=scheme(("chineseCounting", "%1、"), ("decimal", "（%2）"))))
    assert list(found) == ["一、疟疾", "（1）治疗", "用氯喹。", "二、癫痫", "（1）预防", "戒酒。"]
    assert found["戒酒。"] == "癫痫 > 预防"


@pytest.mark.parametrize(
    ("style", "label", "fourteenth"),
    [
        ("japaneseCounting", "第%1章", "第十四章 甲乙"),
        ("decimal", "%1.", "14. 甲乙"),
        ("lowerRoman", "%1)", "xiv) 甲乙"),
        ("upperLetter", "%1.", "N. 甲乙"),
        ("decimalEnclosedCircleChinese", "%1", "⑭ 甲乙"),
        ("bullet", "\uf0b7", "甲乙"),
    ],
)
def test_each_style_of_number(texts, style, label, fourteenth):
    assert texts("a.docx", word_file(item("甲乙") * 14, numbering=scheme((style, label))))[-1] == fourteenth


def test_lists_count_on_unless_they_restart(texts):
    body = item("甲") + item("乙", list_id=2) + item("丙", 1, 2)
    levels = ("decimal", "%1."), ("decimal", "%1.%2")
    restart = '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="5"/></w:lvlOverride>'
    assert texts("a.docx", word_file(body, numbering=scheme(*levels))) == ["1. 甲", "2. 乙", "2.1 丙"]
    assert texts("a.docx", word_file(body, numbering=scheme(*levels, overrides=restart))) == [
        "1. 甲",
        "5. 乙",
        "5.1 丙",
    ]


def test_levels_that_are_numbered_alike_still_nest(sections):
    numbering = scheme(("decimal", "%1."), ("decimal", "%2."))
    assert sections("a.docx", word_file(item("禁用"), item("吗啡", 1), numbering=numbering))["吗啡"] == "禁用"


def test_a_lone_bullet_among_typed_numbers_is_a_heading(sections):
    body = [paragraph("一、疟疾"), paragraph("用氯喹。"), item("癫痫"), paragraph("用丙戊酸钠。")]
    assert sections("a.docx", word_file(*body, numbering=scheme(("bullet", "•"))))["用丙戊酸钠。"] == "癫痫"


@pytest.mark.parametrize(
    ("parts", "printed"),
    [
        (['<w:r><w:sym w:font="Symbol" w:char="F067"/></w:r>', "干扰素"], "γ干扰素"),
        ([run("a", '<w:rFonts w:ascii="Symbol"/>'), "受体"], "α受体"),
        (['<w:r><w:sym w:font="Wingdings 2" w:char="0052"/></w:r>', "发热"], "☑发热"),
        (["5×10", run("1", RAISED), run("2", RAISED), "/L"], "5×10¹²/L"),
        (["5×10", run("9", '<w:position w:val="8"/>'), "/L"], "5×10⁹/L"),
        (["维生素D", run("2", RAISED), "和维生素B", run("6", LOWERED)], "维生素D和维生素B6"),
        (["钙剂", run("[", RAISED), run("3", RAISED), run("-5]", RAISED), "。"], "钙剂。"),
        (
            ["用", run("吗啡", "<w:dstrike/>"), run("可待因", "<w:vanish/>"), run("茶碱", '<w:strike w:val="0"/>')],
            "用茶碱",
        ),
        (["用", run("吗啡", '<w:rStyle w:val="gone"/>'), "茶碱"], "用茶碱"),
        (["用", control(run("茶碱")), control(run("单击输入"), "<w:showingPlcHdr/>")], "用茶碱"),
        (["<m:oMath><m:sSup><m:e><m:t>10</m:t></m:e><m:sup><m:t>6</m:t></m:sup></m:sSup></m:oMath>"], "10⁶"),
    ],
)
def test_runs_are_read_as_printed(texts, parts, printed):
    styles = '<w:style w:styleId="gone"><w:rPr><w:strike/></w:rPr></w:style>'
    assert texts("a.docx", word_file(paragraph(*parts), styles=styles)) == [printed]


def test_cells_keep_their_columns(sections):
    found = sections(
        "a.docx",
        word_file(
            table(
                row("疾病", "首选", "禁用"),
                row(cell("哮喘", '<w:vMerge w:val="restart"/>'), control(cell("茶碱")), "吗啡"),
                control(row(cell("", "<w:vMerge/>"), "激素", cell(table(row("甲药"), row("乙药"))))),
                row("丙药", "丁药", settings='<w:gridBefore w:val="1"/>'),
                row(cell("癫痫", '<w:gridSpan w:val="2"/>'), "戊药"),
                row("痛风", "己药", "庚药", settings="<w:del/>"),
            )
        ),
    )
    assert [found[name] for name in ("茶碱", "吗啡", "激素", "乙药", "丁药", "戊药")] == [
        "哮喘 > 首选",
        "哮喘 > 禁用",
        "哮喘 > 首选",
        "哮喘 > 禁用",
        "禁用",
        "癫痫 > 禁用",
    ]
    assert "己药" not in found


def test_a_text_box_is_read_once_and_heads_nothing_outside_it(texts, sections):
    data = word_file(
        paragraph("一、疟疾"), paragraph("可用", box("禁用药物", "吗啡"), "氯喹。"), paragraph("或青蒿素。")
    )
    assert texts("a.docx", data) == ["一、疟疾", "可用氯喹。", "禁用药物", "吗啡", "或青蒿素。"]
    found = sections("a.docx", data)
    assert (found["吗啡"], found["或青蒿素。"]) == ("疟疾 > 禁用药物", "疟疾")


def test_a_file_from_wps(sections):
    styles = "".join(
        f'<w:style w:styleId="{n}"><w:name w:val="{name}"/></w:style>'
        for n, name in enumerate(["标题 1", "WPSOffice手动目录 1"])
    )
    body = [paragraph(text, settings=f'<w:pStyle w:val="{n}"/>') for n, text in ((1, "疟疾 3"), (0, "疟疾，概述"))]
    data = word_file(*body, paragraph("用氯喹。"), styles=styles)
    dangling = b'<Relationship Id="x" Type="image" Target="../NULL"/></Relationships>'
    data = rewritten(data, lambda name, xml: xml.replace(b"</Relationships>", dangling))
    assert sections("a.docx", data) == {"疟疾，概述": "疟疾，概述", "用氯喹。": "疟疾，概述"}


def test_strict_open_xml(texts):
    assert texts("a.docx", as_strict(word_file(paragraph("用氯喹。")))) == ["用氯喹。"]


def test_what_cannot_be_read_is_named(read):
    assert read("a.docx", word_file(paragraph()))[0].paragraphs == []
    with pytest.raises(UnreadableFile, match="only pictures"):
        read("a.docx", word_file(paragraph("<w:r><w:drawing/></w:r>")))
    with pytest.raises(UnreadableFile, match="limit of 256 levels"):
        read("a.docx", word_file("<w:sdt>" * 300, paragraph("深处"), "</w:sdt>" * 300))
    (document,) = read("a.docx", word_file(paragraph("见附件", "<w:r><w:object/></w:r>")))
    assert document.warnings == ["embedded files or equations that were not read: 1"]
