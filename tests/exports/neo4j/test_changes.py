"""After a load that finished, the next looks only at what has changed."""

import pytest

from kgbuild.exports.neo4j import cypher as queries
from kgbuild.exports.neo4j import scope
from kgbuild.exports.neo4j.database import Database
from tests.exports.neo4j.loading import PENICILLIN, THEOPHYLLINE, load, names, pairs
from tests.helpers import expected_in_neo4j, neo4j_edges, statement

BOTH = {"a": [PENICILLIN], "b": [THEOPHYLLINE]}
GOUT = {"c": [statement("痛风", "药物治疗", "别嘌醇")]}


@pytest.fixture
def scans(workspace, cypher, monkeypatch):
    """Loads BOTH. Gives the names of the later queries that go through the whole graph."""
    load(workspace, BOTH)
    whole, seen = {getattr(queries, name): name for name in ("HELD_NODES", "HELD_EDGES", "COUNT_EDGES")}, []
    for method in ("read", "write"):

        def noting(self, query, *more, real=getattr(Database, method), **parameters):  # noqa: B008
            seen.extend([whole[query]] if query in whole else [])
            return real(self, query, *more, **parameters)

        monkeypatch.setattr(Database, method, noting)
    return seen


def test_a_changed_document_is_sent_with_no_look_at_the_rest(workspace, cypher, scans):
    said = load(workspace, {"a": [PENICILLIN._replace(score=0.7)]} | GOUT)
    assert "2 nodes written, 2 edges written, 1 edges deleted, 2 nodes deleted" in said
    assert "nothing to change" in load(workspace, {"a": [PENICILLIN._replace(score=0.7)]} | GOUT)
    assert (neo4j_edges(cypher, "test"), scans) == (expected_in_neo4j(workspace.edges()), [])


def test_after_a_persons_work_the_edges_are_counted_but_not_read_back(workspace, cypher, scans):
    cypher("MATCH (n {name: '茶碱'}) SET n.price = 3")
    load(workspace, {"a": [PENICILLIN]})
    assert names(cypher) == {"肺炎", "青霉素", "茶碱"}
    cypher("MATCH (n {name: '茶碱'}) REMOVE n.price")
    load(workspace, {"a": [PENICILLIN]})
    assert (names(cypher), scans) == ({"肺炎", "青霉素"}, ["COUNT_EDGES"] * 2)


def test_an_edge_that_a_person_replaced_is_noticed_once_and_then_remembered(workspace, cypher, scans):
    cypher("MATCH (s {name: '哮喘'})-[r]->(), (o {name: '青霉素'}) DELETE r CREATE (s)-[:药物治疗]->(o)")
    assert "not restored (1: 哮喘 -药物治疗-> 茶碱)" in load(workspace, BOTH)
    scans.clear()
    assert "not restored (1: 哮喘 -药物治疗-> 茶碱)" in load(workspace, BOTH | GOUT)
    assert (pairs(cypher), scans) == ({("肺炎", "青霉素"), ("哮喘", "青霉素"), ("痛风", "别嘌醇")}, [])


def test_a_load_at_another_score_is_undone_by_the_next(workspace, cypher, scans):
    load(workspace, BOTH, "--min-score", "0.95")
    assert pairs(cypher) == set()
    load(workspace, BOTH)
    assert pairs(cypher) == {("肺炎", "青霉素"), ("哮喘", "茶碱")}


def test_a_large_change_is_streamed_with_the_whole_graph(workspace, cypher, scans, monkeypatch):
    monkeypatch.setattr(scope, "_MOST_CHANGES", 0)
    load(workspace, BOTH | GOUT)
    assert "HELD_EDGES" in scans
    assert neo4j_edges(cypher, "test") == expected_in_neo4j(workspace.edges())


def test_a_late_batch_of_an_earlier_attempt_creates_nothing(workspace, cypher, monkeypatch):
    sent, real = [], Database.count_once
    monkeypatch.setattr(
        Database, "count_once", lambda *call, **rows: sent.append((call[1], rows)) or real(*call, **rows)
    )
    load(workspace, BOTH)
    assert [cypher(query, graph="test", **rows) for query, rows in sent] == [[[0]]] * 3
    assert neo4j_edges(cypher, "test") == expected_in_neo4j(workspace.edges())
