from kgbuild.core.meanings import bundled_meanings
from kgbuild.documents.document import verbatim
from kgbuild.documents.readers.plain import parse_text
from kgbuild.extraction.collector import StatementCollector
from kgbuild.extraction.findings import Analysis, Definition, Finding

TEXT = "骨髓瘤。自体移植（ASCT）有效。ASCT后MM可复发。"


def place(name):
    return TEXT.rindex(name), TEXT.rindex(name) + len(name)


def test_an_abbreviation_is_no_synonym_of_one_thing_where_the_document_defines_it_as_another():
    pairs = [("骨髓瘤", "ASCT"), ("自体移植", "ASCT"), ("骨髓瘤", "MM")]
    found = [Finding(place(one), "疾病", "同义词", place(other), "疾病", 1, (0, len(TEXT))) for one, other in pairs]
    collector = StatementCollector(parse_text(TEXT), bundled_meanings())
    collector.add(verbatim(TEXT, 0), Analysis(found, [Definition((9, 13), place("自体移植"), ("疾病",))], 0))
    assert [(statement.subject, statement.object) for statement in collector.statements()] == pairs[1:]
