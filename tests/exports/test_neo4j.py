import json
import re
import shlex
import socket
import threading
from pathlib import Path

import pytest

from kgbuild.exports.neo4j import sync
from tests.helpers import REPOSITORY, awkward_documents, expected_in_neo4j, fill_store, neo4j_edges, statement
from tools.neo4j_server import Server

PENICILLIN, THEOPHYLLINE = statement("肺炎", "药物治疗", "青霉素"), statement("哮喘", "药物治疗", "茶碱")


def load(project, documents, *options, out="kg", name="test"):
    fill_store(documents, out, name)
    return project.ok("export", out, "--to", "neo4j", *options).err


def names(cypher):
    return {name for (name,) in cypher("MATCH (n:Entity) RETURN n.name")}


def test_awkward_text_stays_text_and_a_second_load_sends_nothing(project, cypher):
    load(project, awkward_documents())
    assert "nothing to change" in load(project, awkward_documents())
    assert neo4j_edges(cypher, "test") == expected_in_neo4j(project.edges())
    ((evidence, docs),) = cypher(
        "MATCH (:Entity:疾病)-[r:`相关（导致）`]->(:Entity:药物 {name: '=1+1'}) RETURN r.evidence, r.docs"
    )
    assert (
        list(map(json.loads, evidence))
        == next(edge for edge in project.edges() if edge["object"] == "=1+1")["evidence"]
    )
    assert docs == ["怪;名.txt"]


def test_only_the_difference_is_sent(project, cypher):
    load(project, {"a": [PENICILLIN], "b": [THEOPHYLLINE], "c": [statement("痛风", "药物治疗", "别嘌醇")]})
    report = load(project, {"a": [PENICILLIN], "b": [THEOPHYLLINE], "d": [THEOPHYLLINE]})
    assert "'test': 1 edges written, 1 edges deleted, 2 nodes deleted" in report
    assert neo4j_edges(cypher, "test") == expected_in_neo4j(project.edges())


def test_a_disputed_edge_shows_its_denial_among_much_support(project, cypher):
    load(project, {str(n): [PENICILLIN] for n in range(9)} | {"no": [PENICILLIN._replace(assertion="negated")]})
    ((assertion, support, evidence),) = cypher("MATCH ()-[r]->() RETURN r.assertion, r.support, r.evidence")
    assert (assertion, support, len(evidence), json.loads(evidence[-1])["doc"]) == ("disputed", 10, 5, "no")


def test_the_users_own_work_survives(project, cypher):
    load(project, {"a": [PENICILLIN], "b": [THEOPHYLLINE], "c": [statement("痛风", "药物治疗", "别嘌醇")]})
    cypher("CREATE (:Entity {name: '我的', graph: 'test'})")
    cypher("MATCH (n {name: '茶碱'}) CREATE (:Note)-[:ABOUT]->(n)")
    cypher("MATCH (n {name: '别嘌醇'}) SET n.price = 3")
    cypher(
        "MATCH (s {name: '肺炎'})-[r]->(o) SET r.ok = true, o:Mine, o.atc = 'J01' CREATE (s)-[:药物治疗 {mine: 1}]->(o)"
    )
    load(project, {"a": [PENICILLIN._replace(score=0.7, object_type="其他治疗")]})
    assert names(cypher) == {"肺炎", "青霉素", "茶碱", "别嘌醇", "我的"}
    assert cypher("MATCH ()-[r:药物治疗]->() RETURN r.score, r.ok, r.mine ORDER BY r.score") == [
        [0.7, True, None],
        [None, None, 1],
    ]
    ((labels, atc),) = cypher("MATCH (n {name: '青霉素'}) RETURN labels(n), n.atc")
    assert (set(labels), atc) == ({"Entity", "Mine", "其他治疗"}, "J01")


def test_graphs_share_a_database_but_not_a_name(project, cypher):
    load(project, {"a": [PENICILLIN]}, out="one", name="one")
    load(project, {"a": [PENICILLIN, THEOPHYLLINE]}, out="two", name="two")
    assert [len(neo4j_edges(cypher, name)) for name in ("one", "two")] == [1, 2]
    project.write({"a.txt": "痛风可用别嘌醇治疗。"})
    refused = project("run", "corpus", "--to", "neo4j", "--graph", "two")
    assert refused.failed_with("'two'", "--replace")
    assert "Reading" not in refused.err
    project.ok("run", "corpus", "--to", "neo4j", "--graph", "two", "--replace")
    assert names(cypher) == {"肺炎", "青霉素", "痛风", "别嘌醇"}
    assert project("export", "two", "--to", "neo4j").failed_with("another output folder")


def test_an_emptied_database_is_filled_again(project, cypher):
    load(project, {"a": [PENICILLIN]})
    cypher("MATCH (n) DETACH DELETE n")
    load(project, {"a": [PENICILLIN]})
    assert neo4j_edges(cypher, "test") == expected_in_neo4j(project.edges())


@pytest.fixture
def during_load(monkeypatch):
    """Calls a function once, part-way through the edges."""

    def arrange(action):
        real, calls = sync.edge_properties, iter(range(150))

        def counted(*arguments):
            if next(calls, None) == 149:
                action()
            return real(*arguments)

        monkeypatch.setattr(sync, "_BATCH_ROWS", 40)
        monkeypatch.setattr(sync, "edge_properties", counted)
        return {"a": [statement("肺炎", "药物治疗", f"药{n}") for n in range(300)]}

    return arrange


def test_a_server_killed_in_mid_load_loses_and_duplicates_nothing(project, cypher, neo4j_server, during_load):
    restart = threading.Thread(target=neo4j_server.start)
    load(project, during_load(lambda: (neo4j_server.stop(kill=True), restart.start())))
    restart.join()
    assert neo4j_edges(cypher, "test") == expected_in_neo4j(project.edges())
    assert len(project.edges()) == 300


def test_a_database_emptied_in_mid_load_is_noticed(project, cypher, during_load):
    assert "interrupted" in load(project, during_load(lambda: cypher("MATCH (n) DETACH DELETE n")))
    assert len(neo4j_edges(cypher, "test")) == 300


def test_a_node_deleted_under_a_running_batch_is_noticed(project, cypher, monkeypatch):
    real, first = sync.cypher.merge_edges, iter(["CREATE (n {x: 1}) DELETE n RETURN n.x"])
    monkeypatch.setattr(sync.cypher, "merge_edges", lambda *args, **kwargs: next(first, real(*args, **kwargs)))
    assert "interrupted" in load(project, {"a": [statement("肺炎", "药物治疗", "阿莫西林")]})
    assert len(neo4j_edges(cypher, "test")) == 1


def test_after_a_failed_load_export_finishes_it(project, cypher, monkeypatch):
    project.write({"a.txt": "痛风可用别嘌醇治疗。"})
    with monkeypatch.context() as patch:
        patch.setattr(sync.cypher, "CLAIM", "RETURN 1 / 0")
        assert project("run", "corpus", "--to", "neo4j").failed_with("kgbuild export kg --to neo4j")
    project.ok("export", "--to", "neo4j")
    assert names(cypher) == {"痛风", "别嘌醇"}


def test_connection_faults_come_before_inference_and_show_no_password(project, cypher, neo4j_server, monkeypatch):
    project.write({"a.txt": "痛风可用别嘌醇治疗。"})
    with socket.socket() as unlistening:
        unlistening.bind(("127.0.0.1", 0))
        faults = [
            ("NEO4J_PASSWORD", "wrong-secret", "password"),
            ("NEO4J_DATABASE", "nowhere", "nowhere"),
            ("NEO4J_URI", f"bolt://127.0.0.1:{unlistening.getsockname()[1]}", "Cannot reach"),
            ("NEO4J_URI", neo4j_server.uri.replace("//", "//neo4j:wrong-secret@"), "must not hold"),
            ("NEO4J_URI", neo4j_server.uri.replace("bolt", "http"), "no Neo4j address"),
        ]
        for name, value, words in faults:
            with monkeypatch.context() as patch:
                patch.setenv(name, value)
                result = project("run", "corpus", "--to", "neo4j")
            assert result.failed_with(words)
            assert not re.search(f"Reading|wrong-secret|{neo4j_server.password}", result.err)


def test_the_importer_gives_what_bolt_gives_and_bolt_carries_on(project, cypher, monkeypatch, tmp_path):
    everything = (
        "MATCH (s)-[r]->(o) RETURN properties(s), type(r), properties(r), properties(o), size(labels(o)) ORDER BY o.id"
    )
    load(project, awkward_documents(), "--to", "neo4j-import")
    command = shlex.split(project.ok("export", "--to", "neo4j-import").out)
    server = Server(tmp_path / "imported")
    assert command[0] == "neo4j-admin"
    server.admin(*command[1:])
    server.start()
    try:
        for name, value in server.environment.items():
            monkeypatch.setenv(name, value)
        with server.driver() as driver:
            assert [record.values() for record in driver.execute_query(everything).records] == cypher(everything)
            assert "'test': 2 nodes written, 1 edges written\n" in load(
                project, awkward_documents() | {"a": [PENICILLIN]}
            )
            assert len(driver.execute_query(everything).records) == len(project.edges())
    finally:
        server.stop()


def test_every_cypher_example_in_the_manual_finds_something(project, cypher):
    project.ok("run", REPOSITORY / "samples/corpus", "--to", "neo4j")
    examples = re.findall(
        r"```cypher\n(.*?)```", Path(REPOSITORY, "docs/cypher.md").read_text(encoding="utf-8"), re.DOTALL
    )
    assert len(examples) >= 5
    for example in examples:
        assert cypher(example), example
