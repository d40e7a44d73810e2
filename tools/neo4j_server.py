"""A real Neo4j without Docker, for the tests, the benchmarks and `make neo4j`. Needs Java 17 or 21, and Maven.

python -m tools.neo4j_server [--port 7687]
"""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
from argparse import ArgumentParser
from collections.abc import Sequence
from contextlib import suppress
from getpass import getpass
from pathlib import Path

import neo4j
from neo4j.exceptions import AuthError, DriverError, TransientError

_CACHE = Path(__file__).parent.parent / ".neo4j"
_START_SECONDS = 240
_SETTINGS = """
server.bolt.listen_address=127.0.0.1:{port}
server.bolt.advertised_address=127.0.0.1:{port}
server.http.enabled=false
server.memory.pagecache.size={page_cache}
dbms.usage_report.enabled=false
db.tx_log.preallocate=false
"""


def missing_programs() -> list[str]:
    return [program for program in ("java", "mvn") if not shutil.which(program)]


def _jars() -> Path:
    jars, partial = _CACHE / "lib", _CACHE / "lib-partial"
    if not jars.is_dir():
        pom = Path(__file__).with_name("neo4j-pom.xml")
        goal = ["dependency:copy-dependencies", "-DincludeScope=runtime", f"-DoutputDirectory={partial.resolve()}"]
        subprocess.run([str(shutil.which("mvn")), "-q", "-B", "-f", str(pom), *goal], check=True)
        partial.rename(jars)
    return jars.resolve()


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def require_free(port: int) -> None:
    """By binding it, so that whatever listens there is sent nothing."""
    try:
        # Some systems let one address be bound while another program listens on all of them, or the other way round.
        for host in ("127.0.0.1", ""):
            with socket.socket() as probe:
                if os.name != "nt":
                    probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
                probe.bind((host, port))
    except OSError as error:
        raise RuntimeError(
            f"Port {port} is taken or not allowed ({error.strerror}). Choose another with --port or NEO4J_PORT."
        ) from error


class Server:
    def __init__(
        self,
        home: Path,
        password: str = "",
        port: int = 0,
        memory: str = "512m",
        settings: str = "",
        scheme: str = "bolt",
    ) -> None:
        """`settings` are further lines of neo4j.conf."""
        self.home, self.password, self._memory = home.resolve(), password or secrets.token_hex(12), memory
        self._port = port or _free_port()
        self.uri = f"{scheme}://127.0.0.1:{self._port}"
        self._process: subprocess.Popen[bytes] | None = None
        (home / "conf").mkdir(parents=True, exist_ok=True)
        (home / "conf/neo4j.conf").write_text(_SETTINGS.format(port=self._port, page_cache=memory) + settings)

    @property
    def environment(self) -> dict[str, str]:
        return {"NEO4J_URI": self.uri, "NEO4J_USERNAME": "neo4j", "NEO4J_PASSWORD": self.password}

    def driver(self) -> neo4j.Driver:
        return neo4j.GraphDatabase.driver(self.uri, auth=("neo4j", self.password), notifications_min_severity="OFF")

    def start(self) -> None:
        require_free(self._port)
        log = self.home / "console.log"
        log.write_bytes(b"")
        options = [f"--home-dir={self.home}", f"--config-dir={self.home / 'conf'}", "--console-mode"]
        self._process = self._java("org.neo4j.server.CommunityEntryPoint", *options)
        deadline = time.monotonic() + _START_SECONDS
        while self._process.poll() is None and time.monotonic() < deadline:
            # Another program may take the port while Java starts, so no password is sent until this server has it.
            if b"Bolt enabled on" in log.read_bytes():
                with suppress(DriverError, TransientError):
                    return self._sign_in()
            time.sleep(0.5)
        self.stop()
        raise RuntimeError(f"Neo4j did not start. See {log}.")

    def stop(self, kill: bool = False) -> None:
        if self._process:
            self._process.kill() if kill else self._process.terminate()
            self._process.wait()

    def admin(self, *arguments: str) -> None:
        """Run `neo4j-admin`."""
        if self._java("org.neo4j.cli.AdminTool", *arguments).wait():
            raise RuntimeError((self.home / "console.log").read_text(errors="replace")[-3000:])

    def _sign_in(self) -> None:
        try:
            with self.driver() as driver, driver.session() as session:
                session.run("RETURN 1").consume()
        except AuthError:
            # A new database. Its password is set over Bolt, as `neo4j-admin` would show it on a command line.
            first = neo4j.GraphDatabase.driver(self.uri, auth=("neo4j", "neo4j"))
            with first, first.session(database="system") as session:
                session.run("ALTER CURRENT USER SET PASSWORD FROM 'neo4j' TO $new", new=self.password).consume()
            self._sign_in()

    def _java(self, *arguments: str) -> "subprocess.Popen[bytes]":
        opens = [f"--add-opens=java.base/{package}=ALL-UNNAMED" for package in ("java.nio", "java.io", "sun.nio.ch")]
        command = ["java", f"-Xmx{self._memory}", "-XX:+UseParallelGC", "-Dfile.encoding=UTF-8", *opens]
        environment = os.environ | {"NEO4J_HOME": str(self.home), "NEO4J_CONF": str(self.home / "conf")}
        with (self.home / "console.log").open("ab") as log:
            return subprocess.Popen(
                [*command, "-cp", f"{_jars()}/*", *arguments], cwd=self.home, env=environment, stdout=log, stderr=log
            )


def main(arguments: Sequence[str] | None = None) -> None:
    parser = ArgumentParser(description="Start a Neo4j server on 127.0.0.1.")
    parser.add_argument(
        "--port", type=int, default=os.environ.get("NEO4J_PORT") or 7687, help="or NEO4J_PORT; default 7687"
    )
    port = parser.parse_args(arguments).port
    if not 0 < port < 65536:
        parser.error("the port must be from 1 to 65535")
    try:
        require_free(port)
    except RuntimeError as error:
        sys.exit(str(error))
    if missing := missing_programs():
        sys.exit(f"Install {' and '.join(missing)} first (on Debian: apt-get install default-jre-headless maven).")
    password = os.environ.get("NEO4J_PASSWORD") or getpass("A password for Neo4j: ")
    if len(password) < 8:
        sys.exit("Neo4j needs a password of at least 8 characters.")
    server = Server(_CACHE / "home", password, port, memory="1g")
    try:
        server.start()
        print(f"Neo4j is at {server.uri}, with its data in {server.home}. Ctrl-C stops it.")
        print(f"For kgbuild: export NEO4J_URI={server.uri}", flush=True)
        while True:
            time.sleep(3600)
    except AuthError:
        sys.exit(f"That is not the password of the database in {server.home}. Give that one, or delete the folder.")
    except RuntimeError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        pass
    finally:
        server.stop()


if __name__ == "__main__":
    main()
