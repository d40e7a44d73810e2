import json
import shlex
import threading

import pytest

from kgbuild.exports.neo4j import database, sync
from tests.exports.neo4j.loading import PENICILLIN, THEOPHYLLINE, load, names
from tests.helpers import (
    awkward_documents,
    expected_in_neo4j,
    fill_store,
    neo4j_edges,
    qualified_documents,
    statement,
    write_verdicts,
)
from tools.neo4j_server import Server


def test_awkward_text_stays_text_and_a_second_load_sends_nothing(workspace, cypher):
    load(workspace, awkward_documents())
    assert "nothing to change" in load(workspace, awkward_documents())
    assert neo4j_edges(cypher, "test") == expected_in_neo4j(workspace.edges())
    ((evidence, docs),) = cypher(
        "MATCH (:Entity:疾病)-[r:`相关（导致）`]->(:Entity:药物 {name: '=1+1'}) RETURN r.evidence, r.docs"
    )
    assert (
        list(map(json.loads, evidence))
        == next(edge for edge in workspace.edges() if edge["object"] == "=1+1")["evidence"]
    )
    assert docs == ["怪;名.txt"]


def test_qualifiers_are_written_and_taken_off_again(workspace, cypher):
    found = "MATCH ()-[r]->(o) RETURN o.name, [r.conditional, r.conditions, size(r.qualifiers), size(r.exceptions)]"
    load(workspace, qualified_documents())
    assert dict(cypher(found)) == {
        "ACEI": [True, ["合并心力衰竭", "合并糖尿病"], 2, None],
        "氨氯地平": [False, None, 1, None],
        "卡托普利": [False, None, None, 1],
        "呋塞米": [False, None, None, None],
    }
    load(workspace, {"a": [statement("高血压", "药物治疗", name) for name in ("ACEI", "卡托普利")]})
    assert dict(cypher(found)) == {name: [False, None, None, None] for name in ("ACEI", "卡托普利")}


def test_only_the_difference_is_sent(workspace, cypher):
    load(workspace, {"a": [PENICILLIN], "b": [THEOPHYLLINE], "c": [statement("痛风", "药物治疗", "别嘌醇")]})
    report = load(workspace, {"a": [PENICILLIN], "b": [THEOPHYLLINE], "d": [THEOPHYLLINE]})
    assert "'test': 1 edges written, 1 edges deleted, 2 nodes deleted" in report
    assert neo4j_edges(cypher, "test") == expected_in_neo4j(workspace.edges())


def test_a_disputed_edge_shows_its_denial_among_much_support(workspace, cypher):
    load(workspace, {str(n): [PENICILLIN] for n in range(9)} | {"no": [PENICILLIN._replace(assertion="negated")]})
    ((assertion, support, evidence),) = cypher("MATCH ()-[r]->() RETURN r.assertion, r.support, r.evidence")
    assert (assertion, support, len(evidence), json.loads(evidence[-1])["doc"]) == ("disputed", 10, 5, "no")


def test_the_users_own_work_survives(workspace, cypher):
    load(workspace, {"a": [PENICILLIN], "b": [THEOPHYLLINE], "c": [statement("痛风", "药物治疗", "别嘌醇")]})
    cypher("CREATE (:Entity {name: '我的', graph: 'test'})")
    cypher("MATCH (n {name: '茶碱'}) CREATE (:Note)-[:ABOUT]->(n)")
    cypher("MATCH (n {name: '别嘌醇'}) SET n.price = 3")
    cypher(
        "MATCH (s {name: '肺炎'})-[r]->(o) SET r.ok = true, o:Mine, o.atc = 'J01' CREATE (s)-[:药物治疗 {mine: 1}]->(o)"
    )
    load(workspace, {"a": [PENICILLIN._replace(score=0.7, object_type="其他治疗")]})
    assert names(cypher) == {"肺炎", "青霉素", "茶碱", "别嘌醇", "我的"}
    assert cypher("MATCH ()-[r:药物治疗]->() RETURN r.score, r.ok, r.mine ORDER BY r.score") == [
        [0.7, True, None],
        [None, None, 1],
    ]
    ((labels, atc),) = cypher("MATCH (n {name: '青霉素'}) RETURN labels(n), n.atc")
    assert (set(labels), atc) == ({"KgbuildEntity", "Entity", "Mine", "其他治疗"}, "J01")


@pytest.fixture
def during_load(monkeypatch):
    """Calls a function once, part-way through the edges."""

    def arrange(action):
        real, calls = sync.edge_properties, iter(range(150))

        def counted(*arguments):
            if next(calls, None) == 149:
                action()
            return real(*arguments)

        monkeypatch.setattr(database, "_BATCH_ROWS", 40)
        monkeypatch.setattr(sync, "edge_properties", counted)
        return {"a": [statement("肺炎", "药物治疗", f"药{n}") for n in range(300)]}

    return arrange


def test_a_server_killed_in_mid_load_loses_and_duplicates_nothing(workspace, cypher, neo4j_server, during_load):
    restart = threading.Thread(target=neo4j_server.start)
    load(workspace, during_load(lambda: (neo4j_server.stop(kill=True), restart.start())))
    restart.join()
    assert neo4j_edges(cypher, "test") == expected_in_neo4j(workspace.edges())
    assert len(workspace.edges()) == 300


def test_a_database_emptied_in_mid_load_is_noticed(workspace, cypher, during_load):
    assert "interrupted" in load(workspace, during_load(lambda: cypher("MATCH (n) DETACH DELETE n")))
    assert len(neo4j_edges(cypher, "test")) == 300


def test_a_node_deleted_under_a_running_batch_is_noticed(workspace, cypher, monkeypatch):
    real, first = sync.cypher.write_edges, iter(["CREATE (n {x: 1}) DELETE n RETURN n.x"])
    monkeypatch.setattr(sync.cypher, "write_edges", lambda *args, **kwargs: next(first, real(*args, **kwargs)))
    assert "interrupted" in load(workspace, {"a": [statement("肺炎", "药物治疗", "阿莫西林")]})
    assert len(neo4j_edges(cypher, "test")) == 1


def test_after_a_failed_load_export_finishes_it(workspace, cypher, monkeypatch):
    fill_store({"a": [statement("痛风", "药物治疗", "别嘌醇")]})
    with monkeypatch.context() as patch:
        patch.setattr(sync.cypher, "CLAIM", "RETURN 1 / 0")
        assert workspace("export", "--to", "neo4j").failed_with("kgbuild export kg --to neo4j")
    workspace.ok("export", "--to", "neo4j")
    assert names(cypher) == {"痛风", "别嘌醇"}


def test_the_importer_gives_what_bolt_gives_and_bolt_carries_on(workspace, cypher, monkeypatch, tmp_path):
    everything = (
        "MATCH (s)-[r]->(o) RETURN properties(s), type(r), properties(r), properties(o), size(labels(o)) ORDER BY o.id"
    )
    documents = awkward_documents() | qualified_documents()
    load(workspace, documents, "--to", "neo4j-import")
    # An added edge has fields that the others lack, and lacks some of theirs.
    write_verdicts(("痛风", "相关（导致）", "肾结石", "accept", '说"明"'))
    workspace.ok("review", "verdicts.csv", "--to", "neo4j")
    command = shlex.split(workspace.ok("export", "--to", "neo4j-import").out)
    server = Server(tmp_path / "imported")
    assert command[0] == "neo4j-admin"
    server.admin(*command[1:])
    server.start()
    try:
        for name, value in server.environment.items():
            monkeypatch.setenv(name, value)
        with server.driver() as driver:
            assert [record.values() for record in driver.execute_query(everything).records] == cypher(everything)
            driver.execute_query("MATCH ()-[r]->({name: '=1+1'}) DELETE r")
            said = load(workspace, documents | {"a": [PENICILLIN]})
            assert "'test': 2 nodes written, 1 edges written\n" in said
            assert "not restored (1: 黄疸 -相关（导致）-> =1+1)" in said
            assert len(driver.execute_query(everything).records) == len(workspace.edges()) - 1
    finally:
        server.stop()
