import json
import os
import shutil
import socket
import subprocess
from pathlib import Path

import pytest
import yaml

from tests.helpers import REPOSITORY
from tools import neo4j_server


@pytest.fixture
def listener():
    """The test fails if anything connects to it."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        yield server.getsockname()[1]
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


def test_the_server_refuses_a_taken_port_and_sends_it_nothing(tmp_path, listener):
    with pytest.raises(RuntimeError, match=f"Port {listener} is taken"):
        neo4j_server.Server(tmp_path, port=listener).start()


def test_the_port_can_be_chosen(listener, monkeypatch):
    monkeypatch.setenv("NEO4J_PORT", str(listener))
    with pytest.raises(SystemExit, match=f"Port {listener} is taken"):
        neo4j_server.main([])
    monkeypatch.delenv("NEO4J_PORT")
    with pytest.raises(SystemExit, match=f"Port {listener} is taken"):
        neo4j_server.main(["--port", str(listener)])


def test_the_corpus_has_no_default_and_is_named_in_a_file_at_the_root():
    service = yaml.safe_load((REPOSITORY / "docker/compose.yaml").read_bytes())["services"]["kgbuild"]
    extended = (REPOSITORY / "docker" / service["extends"]["file"]).resolve()
    (mount,) = yaml.safe_load(extended.read_bytes())["services"][service["extends"]["service"]]["volumes"]
    assert extended.parent == REPOSITORY.resolve()
    assert mount["source"].startswith("${CORPUS:?")
    assert mount["bind"] == {"create_host_path": False}


def test_compose_itself_needs_the_corpus_and_finds_it_from_the_root(tmp_path):
    commands = [command for command in (["docker", "compose"], ["docker-compose"]) if shutil.which(command[0])]
    commands = [one for one in commands if not subprocess.run([*one, "version"], capture_output=True).returncode]
    if not commands:
        pytest.skip("Docker Compose is not installed")

    def config(corpus):
        environment = os.environ | {"NEO4J_PASSWORD": "not-a-secret", "CORPUS": corpus}
        command = [*commands[0], "-f", "docker/compose.yaml", "config", "--format", "json"]
        return subprocess.run(command, cwd=REPOSITORY, env=environment, capture_output=True, text=True)

    def mounted(corpus):
        mounts = json.loads(config(corpus).stdout)["services"]["kgbuild"]["volumes"]
        return next(Path(mount["source"]) for mount in mounts if mount["target"] == "/corpus")

    assert "set CORPUS" in config("").stderr
    assert mounted("./corpus") == mounted("corpus") == REPOSITORY / "corpus"
    assert mounted(str(tmp_path)) == tmp_path
