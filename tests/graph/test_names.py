import pytest

import kgbuild
from kgbuild.extraction.abbreviations import Glossary, definitions
from kgbuild.model.candidates import Mention
from tests.helpers import fill_store, statement


def graph_of(workspace, statements, *options):
    fill_store({"a.txt": statements})
    workspace.ok("export", "--to", "networkx", *options)
    return kgbuild.read_graph()


def test_width_case_and_script_fold_and_the_commonest_spelling_shows(workspace):
    spellings = ["頭部ＣＴ", "头部CT", "头部 ct", "头部CT"]
    sentences = [
        statement("脑梗死", "影像学检查", name, text=f"{n}. 脑梗死查{name}") for n, name in enumerate(spellings)
    ]
    graph = graph_of(workspace, sentences)
    assert list(graph.edges(data="support")) == [("脑梗死", "头部CT", 4)]
    assert graph.nodes["头部CT"]["aliases"] == ["头部 ct", "頭部ＣＴ"]


def test_different_names_stay_apart_even_when_called_synonyms(workspace):
    pairs = [("1型糖尿病", "糖尿病"), ("糖尿病", "2型糖尿病"), ("10⁹", "109")]
    assert len(graph_of(workspace, [statement(one, "同义词", other) for one, other in pairs])) == 5


def test_a_name_with_two_types_is_one_node_that_can_be_followed_through(workspace):
    graph = graph_of(
        workspace,
        [statement("白血病", "临床表现", "贫血", types=("疾病", "症状")), statement("贫血", "药物治疗", "铁剂")],
    )
    assert set(graph.nodes["贫血"]["types"]) == {"疾病", "症状"}
    assert graph["白血病"]["贫血"]["临床表现"]["object_type"] == "症状"
    assert list(graph.successors("贫血")) == ["铁剂"]


@pytest.mark.parametrize(
    ("assertions", "expected"),
    [("possible", "possible"), ("possible affirmed", "affirmed"), ("negated possible", "disputed"), ("negated", None)],
)
def test_an_edge_sums_up_its_evidence(workspace, assertions, expected):
    graph = graph_of(workspace, [statement("肺炎", "药物治疗", "青霉素", kind) for kind in assertions.split()])
    assert [kind for *_, kind in graph.edges(data="assertion")] == [expected] * bool(expected)
    assert (len(graph), len(workspace.edges(file="denied.jsonl"))) == ((2, 0) if expected else (0, 1))


@pytest.mark.parametrize(
    ("name", "table"),
    [
        ("a.csv", "别名表\n\n别名;标准名\n心梗;MI\nmi;心肌梗死\nNO;一氧化氮\n".encode("gb18030")),
        ("a.yaml", "心肌梗死: [心梗, MI]\n一氧化氮: NO"),
    ],
)
def test_an_alias_table_merges_names(workspace, name, table):
    workspace.write({name: table}, root=".")
    graph = graph_of(
        workspace, [statement("心梗", "药物治疗", "NO"), statement("MI", "药物治疗", "一氧化氮")], "--aliases", name
    )
    assert list(graph.edges(data="support")) == [("心肌梗死", "一氧化氮", 2)]


@pytest.mark.parametrize(
    ("table", "words"),
    [
        ("强直性脊柱炎: [AS]\n主动脉瓣狭窄: [as]", "alias of both"),
        ("甲: [乙]\n乙: [甲]", "circle"),
        ("- 甲", "each entry"),
    ],
)
def test_an_ambiguous_alias_table_is_refused(workspace, table, words):
    fill_store({})
    workspace.write({"a.yaml": table}, root=".")
    assert workspace("export", "--to", "csv", "--aliases", "a.yaml").failed_with("a.yaml", words)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("肺栓塞（pulmonary embolism，PE）", [("pulmonary embolism", "肺栓塞"), ("PE", "肺栓塞")]),
        ("肺栓塞（pulmonary embolism，简称肺栓）", [("pulmonary embolism", "肺栓塞"), ("肺栓", "肺栓塞")]),
        ("PE(肺栓塞)", [("PE", "肺栓塞")]),
        ("肺栓塞（以下简称“肺栓”）", [("肺栓", "肺栓塞")]),
        ("肺栓塞简称肺栓，", [("肺栓", "肺栓塞")]),
        ("肺栓塞（CT）", []),
        ("肺栓塞（PE，DVT）", []),
        ("肺栓塞（如PE）", []),
    ],
)
def test_what_counts_as_a_definition(text, expected):
    types = {"肺栓塞": "疾病", "pulmonary embolism": "疾病", "PE": "疾病", "DVT": "疾病", "CT": "检查"}
    entities = [Mention(text.index(n), text.index(n) + len(n), n, (types[n],)) for n in types if n in text]
    assert [(text[slice(*short)], text[slice(*full)]) for short, full in definitions(text, entities)] == expected


def test_a_redefined_abbreviation_changes_its_meaning_from_there_on():
    glossary = Glossary()
    glossary.define(10, "AS", "强直性脊柱炎")
    assert glossary.expand("AS", 0) == "强直性脊柱炎"
    glossary.define(50, "AS", "主动脉瓣狭窄")
    assert [glossary.expand("AS", offset) for offset in (0, 20, 60)] == ["AS", "强直性脊柱炎", "主动脉瓣狭窄"]
