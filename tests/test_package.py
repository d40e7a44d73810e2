import subprocess
import sys
import zipfile

from tests.helpers import REPOSITORY

OFFLINE_RUN = """
import sys
def refuse(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo"):
        raise SystemExit("reached for the network")
sys.addaudithook(refuse)
sys.path.insert(0, "site")
from kgbuild import cli
from kgbuild.core import settings
assert "site" in settings.bundled("models").parts[-3:]
sys.argv = ["kgbuild", "run", "corpus"]
cli.main()
"""


def test_the_wheel_runs_outside_the_checkout_with_no_network(project):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", project.folder], cwd=REPOSITORY, check=True
    )
    with zipfile.ZipFile(*project.folder.glob("*.whl")) as wheel:
        wheel.extractall("site")
    project.write({"a.txt": "肺炎可用阿莫西林治疗。"})
    subprocess.run([sys.executable, "-c", OFFLINE_RUN], check=True)
    assert project.facts() == {("肺炎", "药物治疗", "阿莫西林")}
