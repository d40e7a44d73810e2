import json
import os
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest

import kgbuild
from kgbuild import cli
from tests.helpers import lacking
from tools.neo4j_server import Server, missing_programs

# torch's idle threads otherwise spin, and take the cores from the other workers.
os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
# A server that lives for a minute or two never earns back what Java's checks and its optimising compiler cost.
os.environ.setdefault(
    "JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1 -XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote"
)

# The tests that use one of these go to one worker of pytest-xdist, so that it is made once.
SHARED_FIXTURES = ("neo4j_server", "browser", "trained")
SLOW_FIXTURES = {*SHARED_FIXTURES, "java", "recipe", "libreoffice"}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if shared := next((name for name in SHARED_FIXTURES if name in item.fixturenames), None):
            item.add_marker(pytest.mark.xdist_group(shared))
        if SLOW_FIXTURES.intersection(item.fixturenames):
            item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session")
def nlp():
    """The bundled pipeline. While it lives, every run in this process shares its loaded model."""
    return kgbuild.load("medical")


@dataclass
class Result:
    status: int
    out: str
    err: str

    def failed_with(self, *words):
        """One message, with these words in it."""
        errors = [line for line in self.err.splitlines() if line.startswith("Error: ")]
        return self.status == 1 and len(errors) == 1 and all(word in errors[0] for word in words)


class Project:
    """A working folder, and the real command line run in this process."""

    def __init__(self, folder, capsys, monkeypatch):
        self.folder, self._capsys, self._monkeypatch = folder, capsys, monkeypatch

    def write(self, files, root="corpus"):
        for name, content in files.items():
            path = self.folder / root / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode() if isinstance(content, str) else content)

    def __call__(self, *arguments):
        self._monkeypatch.setattr(sys, "argv", ["kgbuild", *map(str, arguments)])
        self._capsys.readouterr()
        with pytest.raises(SystemExit) as stop:
            cli.main()
        return Result(stop.value.code, *self._capsys.readouterr())

    def ok(self, *arguments):
        result = self(*arguments)
        assert result.status == 0, result.err
        return result

    def edges(self, out="kg", file="triples.jsonl"):
        return [json.loads(line) for line in Path(out, file).read_text(encoding="utf-8").splitlines()]

    def facts(self, out="kg", file="triples.jsonl"):
        return {(edge["subject"], edge["predicate"], edge["object"]) for edge in self.edges(out, file)}

    def summary(self, out="kg"):
        return json.loads(Path(out, "summary.json").read_text(encoding="utf-8"))

    def counts(self, out="kg"):
        return {name: count for name, count in self.summary(out)["documents"].items() if count}


@pytest.fixture
def workspace(tmp_path, capsys, monkeypatch):
    """A Project for tests that fill the store themselves, and so need no model."""
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.startswith("NEO4J_")]:
        monkeypatch.delenv(name)
    return Project(tmp_path, capsys, monkeypatch)


@pytest.fixture
def project(workspace, nlp):
    """A Project whose runs share the loaded model."""
    return workspace


@pytest.fixture(scope="session")
def java():
    if missing := missing_programs():
        lacking(f"Neo4j needs {' and '.join(missing)}")


@pytest.fixture(scope="session")
def neo4j_server(java, tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("neo4j"))
    server.start()
    yield server
    server.stop(kill=True)


@pytest.fixture
def cypher(neo4j_server, workspace, monkeypatch):
    """Runs a query on an empty database that kgbuild is pointed at."""
    for name, value in neo4j_server.environment.items():
        monkeypatch.setenv(name, value)
    with neo4j_server.driver() as driver:

        def run(query, **parameters):
            return [record.values() for record in driver.execute_query(query, parameters).records]

        run("MATCH (n) DETACH DELETE n")
        yield run
