"""The output folder: one run at a time, every file showing the same graph, and no file of the user's touched."""

import json
import os
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from kgbuild.core.errors import KgbuildError
from kgbuild.core.files import replacing, write_file
from kgbuild.exports.targets import ALWAYS, Target, load_writer
from kgbuild.graph.projection import Graph
from kgbuild.store.store import Store, open_store, require_store

SUMMARY = "summary.json"


def root_name(root: Path, folder: Path) -> str:
    """A root as the store knows it: relative to the output folder, so that the two can move together."""
    same_drive = root.resolve().drive == folder.resolve().drive
    return Path(os.path.relpath(root.resolve(), folder.resolve()) if same_drive else root.resolve()).as_posix()


def missing_roots(store: Store, folder: Path) -> list[Path]:
    return [path for root in store.roots() if not (path := (folder / root).resolve()).is_dir()]


class Output:
    def __init__(self, folder: Path, store: Store, targets: Collection[Target]) -> None:
        self.folder, self.store = folder, store
        self._ours = set(store.metadata.get("files", []))
        self._writers = dict(ALWAYS)
        for target in Target:
            # An earlier export is written again, or it would go on showing edges that are gone.
            self._writers |= {
                name: writer
                for name, writer in target.files.items()
                if target in targets or (name in self._ours and (folder / name).exists())
            }
        for name in (*self._writers, SUMMARY):
            if name not in self._ours and os.path.lexists(folder / name):
                raise KgbuildError(
                    f"{folder / name} was not written from this folder's store. Move it, or choose another --out."
                )

    def write(self, graph: Graph, summary: dict[str, Any]) -> list[str]:
        """Returns the files' names."""
        names = [*self._writers, SUMMARY]
        self.store.metadata.set("files", sorted(names))
        for name, writer in self._writers.items():
            (self.folder / name).parent.mkdir(exist_ok=True)
            with replacing(self.folder / name) as file:
                load_writer(writer)(graph, file)
        write_file(self.folder / SUMMARY, json.dumps(summary, ensure_ascii=False, indent=2) + "\n")
        return names


@contextmanager
def open_output(folder: Path, targets: Collection[Target], create: bool = False) -> Iterator[Output]:
    if not create:
        require_store(folder)
    elif folder.exists() and not folder.is_dir():
        raise KgbuildError(f"{folder} is a file. --out needs a folder.")
    folder.mkdir(parents=True, exist_ok=True)
    lock = FileLock(folder / ".kgbuild.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout as error:
        raise KgbuildError(
            f"Another kgbuild is already running on {folder}. Wait for it, or choose another --out."
        ) from error
    try:
        with open_store(folder, create) as store:
            yield Output(folder, store, targets)
    finally:
        lock.release()
