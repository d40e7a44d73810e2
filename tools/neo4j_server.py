"""A real Neo4j without Docker, for the tests, the benchmarks and `make neo4j`. Needs Java 17 or 21, and Maven."""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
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


class Server:
    def __init__(self, home: Path, password: str = "", port: int = 0, memory: str = "512m") -> None:
        self.home, self.password, self._memory = home.resolve(), password or secrets.token_hex(12), memory
        self._port = port or _free_port()
        self.uri = f"bolt://127.0.0.1:{self._port}"
        self._process: subprocess.Popen[bytes] | None = None
        (home / "conf").mkdir(parents=True, exist_ok=True)
        (home / "conf/neo4j.conf").write_text(_SETTINGS.format(port=self._port, page_cache=memory))

    @property
    def environment(self) -> dict[str, str]:
        return {"NEO4J_URI": self.uri, "NEO4J_USERNAME": "neo4j", "NEO4J_PASSWORD": self.password}

    def driver(self) -> neo4j.Driver:
        return neo4j.GraphDatabase.driver(self.uri, auth=("neo4j", self.password), notifications_min_severity="OFF")

    def start(self) -> None:
        options = [f"--home-dir={self.home}", f"--config-dir={self.home / 'conf'}", "--console-mode"]
        self._process = self._java("org.neo4j.server.CommunityEntryPoint", *options)
        deadline = time.monotonic() + _START_SECONDS
        while self._process.poll() is None and time.monotonic() < deadline:
            with suppress(DriverError, TransientError):
                return self._sign_in()
            time.sleep(0.5)
        self.stop()
        raise RuntimeError(f"Neo4j did not start. See {self.home / 'console.log'}.")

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


def main() -> None:
    if missing := missing_programs():
        sys.exit(f"Install {' and '.join(missing)} first (on Debian: apt-get install default-jre-headless maven).")
    password = os.environ.get("NEO4J_PASSWORD") or getpass("A password for Neo4j: ")
    if len(password) < 8:
        sys.exit("Neo4j needs a password of at least 8 characters.")
    server = Server(_CACHE / "home", password, port=7687, memory="1g")
    try:
        server.start()
        print(f"Neo4j is at {server.uri}, with its data in {server.home}. Ctrl-C stops it.", flush=True)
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
