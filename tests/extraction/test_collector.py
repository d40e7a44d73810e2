from kgbuild.core.meanings import bundled_meanings
from kgbuild.core.qualifiers import way_of
from kgbuild.documents.document import verbatim
from kgbuild.documents.readers.markdown import read_markdown
from kgbuild.documents.readers.plain import parse_text
from kgbuild.extraction.collector import StatementCollector
from kgbuild.extraction.findings import Analysis, Definition, Finding, FoundQualifier

TEXT = "骨髓瘤。自体移植（ASCT）有效。ASCT后MM可复发。"


def place(name):
    return TEXT.rindex(name), TEXT.rindex(name) + len(name)


def test_an_abbreviation_is_no_synonym_of_one_thing_where_the_document_defines_it_as_another():
    pairs = [("骨髓瘤", "ASCT"), ("自体移植", "ASCT"), ("骨髓瘤", "MM")]
    found = [Finding(place(one), "疾病", "同义词", place(other), "疾病", 1, (0, len(TEXT))) for one, other in pairs]
    collector = StatementCollector(parse_text(TEXT), bundled_meanings())
    collector.add(verbatim(TEXT, 0), Analysis(found, [Definition((9, 13), place("自体移植"), ("疾病",))], 0))
    assert [(statement.subject, statement.object) for statement in collector.statements()] == pairs[1:]


def test_a_condition_is_quoted_as_it_is_written_and_compared_as_it_reads():
    document = read_markdown("高血压合并**糖尿**病者首选ACEI。".encode())
    prose = document.paragraphs[0].prose
    qualifiers = (FoundQualifier("when", (3, 8), 1), FoundQualifier("grade", (9, 11), 1))
    found = Finding((0, 3), "疾病", "药物治疗", (11, 15), "药物", 1, (0, 16), qualifiers=qualifiers)
    collector = StatementCollector(document, bundled_meanings())
    collector.add(prose, Analysis([found], [], 0))
    (statement,) = collector.statements()
    assert statement.source["qualifiers"] == [
        {"kind": "when", "text": "合并**糖尿**病", "span": (3, 12), "words": "合并糖尿病"},
        {"kind": "grade", "text": "首选", "span": (13, 15)},
    ]
    assert way_of(statement.source, bundled_meanings()) == {"when": ["合并糖尿病"], "grade": ["首选"]}
