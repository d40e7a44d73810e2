"""Other tools' data is left alone, and whatever can stop a load is found before inference."""

import re
import shutil
import socket
import subprocess
from pathlib import Path

import neo4j
import pytest

from kgbuild.exports.neo4j.preflight import _can_refuse
from tests.exports.neo4j.loading import PENICILLIN, THEOPHYLLINE, load, pairs
from tests.helpers import lacking
from tools.neo4j_server import Server


@pytest.fixture
def refusal(workspace, monkeypatch):
    """The one error of a `run` under these variables, which must come before any document is read."""
    workspace.write({"a.txt": "痛风可用别嘌醇治疗。"})

    def run(**variables):
        with monkeypatch.context() as patch:
            for name, value in variables.items():
                patch.setenv(name, value)
            result = workspace("run", "corpus", "--to", "neo4j", "--graph", "test")
        assert result.failed_with(), result.err
        assert not re.search("Reading|Documents|secret", result.err + result.out)
        return result.err

    return run


def test_other_tools_entities_are_neither_in_the_way_nor_constrained(workspace, bare):
    theirs = "CREATE (:Entity {id: 1, name: $long}), (:Entity {id: 1, name: '肺炎'})"
    bare(theirs, long="长" * 9000)
    load(workspace, {"a": [PENICILLIN]})
    bare(theirs, long="长" * 9000)
    assert bare("MATCH (n:Entity) RETURN n:KgbuildEntity, count(*) ORDER BY count(*)") == [[True, 2], [False, 4]]
    assert bare("CALL db.index.fulltext.queryNodes('kgbuild_names', '肺炎') YIELD node RETURN node.graph") == [["test"]]


def test_a_failed_index_of_another_tool_holds_nothing_up(workspace, bare):
    bare("CREATE (:Page {text: $long})", long="长" * 9000)
    bare("CREATE INDEX theirs FOR (n:Page) ON (n.text)")
    with pytest.raises(neo4j.exceptions.Neo4jError):
        bare("CALL db.awaitIndexes(60)")
    load(workspace, {"a": [PENICILLIN]})
    assert len(pairs(bare)) == 1


def test_a_later_load_sends_no_schema_statement(workspace, bare, monkeypatch):
    def run(session, query, *arguments, real=neo4j.Session.run, **parameters):
        if re.search("(CREATE|DROP) .*(INDEX|CONSTRAINT)|awaitIndex", query):
            sent.append(query)
        return real(session, query, *arguments, **parameters)

    sent = []
    monkeypatch.setattr(neo4j.Session, "run", run)
    load(workspace, {"a": [PENICILLIN]})
    assert len(sent) == 10
    sent.clear()
    load(workspace, {"a": [PENICILLIN, THEOPHYLLINE]})
    assert sent == []


@pytest.mark.parametrize(
    "constraint",
    [
        "FOR (n:Entity) REQUIRE n.name IS UNIQUE",
        "FOR (n:药物) REQUIRE n.name IS UNIQUE",
        "FOR ()-[r:药物治疗]-() REQUIRE r.score IS UNIQUE",
    ],
)
def test_a_constraint_that_could_stop_the_load_is_named(bare, refusal, constraint):
    bare("CREATE (:Entity:药物 {name: '别嘌醇'})")
    bare(f"CREATE CONSTRAINT theirs {constraint}")
    assert "constraint theirs" in refusal()


def test_constraints_that_cannot_stop_the_load_are_let_be(workspace, bare):
    bare("CREATE (:Entity:Person {id: 1, name: '肺炎', uuid: 2})")
    for label, name in (("Entity", "id"), ("Entity", "uuid"), ("Person", "name"), ("疾病", "name")):
        bare(f"CREATE CONSTRAINT FOR (n:{label}) REQUIRE n.{name} IS UNIQUE")
    load(workspace, {"a": [PENICILLIN]})
    load(workspace, {"a": [PENICILLIN, THEOPHYLLINE]})
    assert len(pairs(bare)) == 2


@pytest.mark.parametrize(
    ("kind", "name", "can_refuse"),
    [("NODE_KEY", "uuid", True), ("NODE_KEY", "id", False), ("NODE_PROPERTY_EXISTENCE", "uuid", True)],
)
def test_constraints_of_the_enterprise_edition(kind, name, can_refuse):
    assert _can_refuse({"entityType": "NODE", "type": kind, "properties": [name]}, None) is can_refuse


def test_a_taken_name_is_found_before_inference(workspace, bare, refusal):
    bare("CREATE INDEX kgbuild_names FOR (n:Page) ON (n.text)")
    assert "another index named kgbuild_names" in refusal()
    bare("DROP INDEX kgbuild_names")
    load(workspace, {"a": [PENICILLIN]}, out="other")
    assert "--replace" in refusal()


def test_connection_faults_show_no_password(cypher, neo4j_server, refusal):
    uri = neo4j_server.uri
    assert "password" in refusal(NEO4J_PASSWORD="wrong-secret")
    assert neo4j_server.password not in refusal(NEO4J_DATABASE="nowhere")
    assert "nowhere" in refusal(NEO4J_DATABASE="nowhere")
    assert "must not hold" in refusal(NEO4J_URI=uri.replace("//", "//neo4j:secret@"))
    assert "must not hold" in refusal(NEO4J_URI=f"{uri}?password=secret")
    for wrong in (uri.replace("bolt", "http"), "bolt://neo4j:secret", f"{uri}/secret", f"{uri} secret"):
        assert "no Neo4j address" in refusal(NEO4J_URI=wrong)
    with socket.socket() as unlistening:
        unlistening.bind(("127.0.0.1", 0))
        assert "Cannot reach" in refusal(NEO4J_URI=f"neo4j://127.0.0.1:{unlistening.getsockname()[1]}?key=secret")


@pytest.mark.parametrize("scheme", ["bolt+s", "bolt+ssc", "neo4j+s"])
def test_tls_to_a_server_without_it(cypher, neo4j_server, refusal, scheme):
    assert "does not speak TLS" in refusal(NEO4J_URI=neo4j_server.uri.replace("bolt", scheme))


def test_a_read_only_server_that_requires_tls(workspace, java, refusal, monkeypatch):
    if not shutil.which("openssl"):
        lacking("a certificate needs openssl")
    certificates = Path("home/certificates/bolt")
    certificates.mkdir(parents=True)
    request = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout private.key -out public.crt"
    subprocess.run(request.split(), cwd=certificates, check=True, capture_output=True)
    settings = "dbms.ssl.policy.bolt.enabled=true\nserver.bolt.tls_level=REQUIRED\n"
    server = Server(Path("home"), settings=settings, scheme="bolt+ssc")
    server.start()
    try:
        for name, value in server.environment.items():
            monkeypatch.setenv(name, value)
        for scheme in ("bolt", "neo4j"):
            assert "requires TLS" in refusal(NEO4J_URI=server.uri.replace("bolt+ssc", scheme))
        assert "not trusted (self" in refusal(NEO4J_URI=server.uri.replace("+ssc", "+s"))
        server.stop()
        with Path("home/conf/neo4j.conf").open("a") as file:
            file.write("server.databases.read_only=neo4j\n")
        server.start()
        assert re.search("read.only", refusal())
    finally:
        server.stop()
