"""Output folders as released versions left them."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from tests.helpers import REPOSITORY


def restore(name):
    """Fills the working folder with the corpus, and `kg` with the store and the files that it had written."""
    shutil.copytree(REPOSITORY / "tests/released/stores" / name, ".", dirs_exist_ok=True)
    shutil.copytree("written", "kg")
    with closing(sqlite3.connect("kg/kgbuild.sqlite")) as db:
        db.executescript(Path("store.sql").read_text(encoding="utf-8"))
