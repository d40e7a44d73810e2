"""Where the stored files are on the disk. A file is stored once, under one root, however it was named."""

import os
import posixpath
import sqlite3
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from kgbuild.core.files import is_hidden
from kgbuild.store.tables import STORE, FileKey


def root_name(root: Path, folder: Path) -> str:
    """A path as the store knows it: relative to the output folder, so that the two can move together."""
    return relative_path(root.resolve(), folder.resolve())


def relative_path(path: Path, folder: Path) -> str:
    """Both are absolute. Windows has no relative path to another drive."""
    return Path(os.path.relpath(path, folder) if path.drive == folder.drive else path).as_posix()


def missing_roots(roots: Iterable[str], folder: Path) -> list[Path]:
    return [path for root in roots if not (path := (folder / root).resolve()).is_dir()]


def stored_files(db: sqlite3.Connection) -> dict[FileKey, int]:
    """Each with its number of documents."""
    rows = db.execute("SELECT root, file, count(*) FROM documents GROUP BY root, file")
    return {FileKey(root, file): count for root, file, count in rows}


def path_in_corpus(path: Path, root: Path) -> str | None:
    """The path below the root, if a scan of the root would come to it."""
    if not path.is_relative_to(root):
        return None
    below = path.relative_to(root)
    in_output = any(os.path.exists(root / folder / STORE) for folder in (below, *below.parents) if folder.parts)
    return None if in_output or any(map(is_hidden, below.parts)) else below.as_posix()


class RealPaths:
    """Paths with the links among their folders followed. A link to a single file is a file of its own."""

    def __init__(self, folder: Path) -> None:
        self.of_folder = cache(lambda root, subfolder: os.path.realpath(os.path.join(folder, root, subfolder)))

    def of(self, key: FileKey) -> str:
        subfolder, name = posixpath.split(key.file)
        return os.path.join(self.of_folder(key.root, subfolder), name)


def move_file(db: sqlite3.Connection, old: FileKey, new: FileKey) -> None:
    """Store a file under another root. If it is there already, the copy that was inferred last stays."""
    newest = "SELECT coalesce(max(reading), 0) FROM documents WHERE root = ? AND file = ?"
    dropped = old if db.execute(newest, new).fetchone() >= db.execute(newest, old).fetchone() else new
    for table in ("documents", "files"):
        db.execute(f"DELETE FROM {table} WHERE root = ? AND file = ?", dropped)
    names = {"root": old.root, "file": old.file, "new_root": new.root, "new_file": new.file}
    moved = "root = :new_root, file = :new_file WHERE root = :root AND file = :file"
    db.execute(f"UPDATE documents SET doc = :new_file || substr(doc, length(:file) + 1), {moved}", names)
    db.execute(f"UPDATE files SET extractor = NULL, {moved}", names)
