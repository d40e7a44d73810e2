import csv
import json
from pathlib import Path

import networkx as nx
import pytest
import rdflib

import kgbuild
from kgbuild.exports.targets import Target
from tests.helpers import AWKWARD_NAMES, awkward_documents, drug_documents, fill_store, statement


@pytest.fixture
def export(workspace):
    parallel = [statement("黄疸", "并发症", "=1+1", "possible"), statement("黄疸", "病因", "否认的", "negated")]
    fill_store(awkward_documents() | {"b.txt": parallel})
    return lambda target: workspace.ok("export", "--to", target)


@pytest.mark.parametrize(
    ("target", "read"),
    [
        ("networkx", lambda: nx.read_graphml("kg/graph.graphml")),
        ("gexf", lambda: nx.read_gexf("kg/graph.gexf")),
        ("json", lambda: nx.node_link_graph(json.loads(Path("kg/graph.json").read_bytes()), edges="edges")),
        ("csv", kgbuild.read_graph),
    ],
)
def test_a_graph_reads_back_with_the_edges_of_triples_jsonl(workspace, export, target, read):
    def evidence(data):
        return json.loads(data["evidence"]) if isinstance(data["evidence"], str) else data["evidence"]

    export(target)
    graph = read()
    assert set(graph) == {"黄疸", *AWKWARD_NAMES}
    assert sorted(
        (s, d["predicate"], o, d["score"], d["assertion"], evidence(d)) for s, o, d in graph.edges(data=True)
    ) == sorted(
        (e["subject"], e["predicate"], e["object"], e["score"], e["assertion"], e["evidence"])
        for e in workspace.edges()
    )
    assert graph.number_of_edges() == len(AWKWARD_NAMES) + 1


def test_csv_opens_rightly_in_excel(export):
    export("csv")
    assert Path("kg/edges.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    for name, column in (("edges", "object"), ("nodes", "name")):
        with open(f"kg/{name}.csv", encoding="utf-8-sig", newline="") as file:
            found = {row[column] for row in csv.DictReader(file)}
        assert found - {"黄疸"} == {"'=1+1" if name == "=1+1" else name for name in AWKWARD_NAMES}


def test_turtle_states_only_what_is_affirmed_and_describes_every_edge(workspace, export):
    export("turtle")
    graph = rdflib.Graph().parse("kg/graph.ttl")
    labelled = "?s rdfs:label ?subject . ?p rdfs:label ?predicate . ?o rdfs:label ?object"
    described = "?e rdf:subject ?s; rdf:predicate ?p; rdf:object ?o; kg:evidence/kg:text ?text"

    def select(variables, pattern):
        return {tuple(map(str, row)) for row in graph.query(f"SELECT {variables} {{ {pattern} . {labelled} }}")}

    assert select("?predicate ?object", "?s ?p ?o") == {("相关（导致）", name) for name in AWKWARD_NAMES}
    assert select("?predicate ?object ?text", described) == {
        (edge["predicate"], edge["object"], edge["evidence"][0]["text"]) for edge in workspace.edges()
    }


def test_drug_facts_and_their_types_reach_every_file(workspace):
    def rows(name):
        with open(f"kg/{name}", encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    fill_store(drug_documents())
    workspace.ok("export", *(word for target in Target if target.files for word in ("--to", target)))
    expected = {(one.predicate, one.object, one.object_type) for one in drug_documents()["说明书.txt"]}
    assert len(expected) == 6
    for edges in (workspace.edges(), rows("edges.csv")):
        assert {(edge["predicate"], edge["object"], edge["object_type"]) for edge in edges} == expected
    node_link = nx.node_link_graph(json.loads(Path("kg/graph.json").read_bytes()), edges="edges")
    for graph in (nx.read_graphml("kg/graph.graphml"), nx.read_gexf("kg/graph.gexf"), node_link, kgbuild.read_graph()):
        assert {(name, obj, graph.nodes[obj]["type"]) for _, obj, name in graph.edges(data="predicate")} == expected
    turtle = rdflib.Graph().parse("kg/graph.ttl")
    found = turtle.query(
        "SELECT ?name ?object ?type { ?s ?p ?o . ?p rdfs:label ?name . ?o rdfs:label ?object; a ?type }"
    )
    assert {(str(name), str(obj), kind.rpartition(":")[2]) for name, obj, kind in found} == expected
    nodes = {row["id:ID"]: (row["name"], row[":LABEL"].split("\x1f")[-1]) for row in rows("neo4j-import/nodes.csv")}
    assert {(row[":TYPE"], *nodes[row[":END_ID"]]) for row in rows("neo4j-import/relationships.csv")} == expected


def test_an_earlier_export_never_goes_stale(workspace, export):
    export("turtle")
    fill_store({})
    export("csv")
    assert "黄疸" not in Path("kg/graph.ttl").read_text(encoding="utf-8")
