"""The output folder: one run at a time, every file showing the same graph, and no file of the user's touched."""

import json
import os
from collections.abc import Callable, Collection, Container, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, BinaryIO

from filelock import FileLock, Timeout

from kgbuild.core.errors import KgbuildError
from kgbuild.core.terminal import say
from kgbuild.exports.jsonl import update_triples
from kgbuild.exports.targets import ALWAYS, EXPLORER, TRIPLES, Target
from kgbuild.exports.written import SUMMARY, FileNotWritten, WrittenFiles
from kgbuild.graph.index import keep_indexed
from kgbuild.graph.projection import Graph
from kgbuild.store.identity import renew_id_if_copied
from kgbuild.store.store import Store, open_store, require_store

# A smaller graph's files are written before a process has started.
EDGES_FOR_A_WORKER = 10_000
_REVISION = "revision_of_triples"
"""The key under which the store says which revision of the graph `triples.jsonl` shows, if that is certain."""


class Output:
    def __init__(self, folder: Path, store: Store, targets: Collection[Target]) -> None:
        self.folder, self.store = folder, store
        self.files = WrittenFiles(folder, store.metadata)
        self.failures: list[str] = []
        """For each file that the command was asked for and could not write, why."""
        self._asked_for = {*ALWAYS, SUMMARY, *(name for target in targets for name in target.files)}
        self._writers = dict(ALWAYS)
        for target in Target:
            # An earlier export is written again, or it would go on showing edges that are gone.
            self._writers |= {
                name: writer
                for name, writer in target.files.items()
                if target in targets or (name in self.files and (folder / name).exists())
            }
        for name in (*self._writers, SUMMARY):
            if name not in self.files and os.path.lexists(folder / name):
                raise KgbuildError(
                    f"{folder / name} was not written from this folder's store. Move it, or choose another --out."
                )

    def write(self, graph: Graph, summary: dict[str, Any], current: Container[str] = ()) -> list[str]:
        """Returns the names of the files that were written. Those in `current` already show this graph."""
        text = json.dumps(summary, ensure_ascii=False, indent=2) + "\n"
        writers: dict[str, Callable[[BinaryIO], object]] = {
            **{
                name: partial(resolve_name(f"kgbuild.exports.{writer}"), graph)
                for name, writer in self._writers.items()
                if name not in current
            },
            SUMMARY: lambda file: file.write(text.encode()),
        }
        if TRIPLES in writers:
            if (revision := self.store.metadata.get(_REVISION)) and self.files.is_intact(TRIPLES):
                writers[TRIPLES] = partial(update_triples, self.folder / TRIPLES, revision, graph)
            self.store.metadata.set(_REVISION, None)
        with ExitStack() as stack:
            if EXPLORER in writers and graph.revision and graph.counts["edges"] >= EDGES_FOR_A_WORKER:
                from kgbuild.exports.explorer.worker import page_in_the_making

                writers[EXPLORER] = stack.enter_context(page_in_the_making(self.folder))
            last = (EXPLORER, SUMMARY)
            done = {name: self.write_file(name, writers[name]) for name in sorted(writers, key=last.__contains__)}
        written = [name for name in writers if done[name]]
        if TRIPLES in written:
            self.store.metadata.set(_REVISION, graph.revision)
        return written

    def write_file(self, name: str, writer: Callable[[BinaryIO], object]) -> bool:
        """False if the file is edited or open, which must not hold up the other files."""
        try:
            # A filled-in review sheet lies here for weeks, and must not cost every run the making of a new one.
            if name not in self._asked_for:
                self.files.refuse_if_edited(name)
            self.files.write(name, writer)
        except FileNotWritten as error:
            if name in self._asked_for:
                self.failures.append(str(error))
            else:
                say(f"Warning: {error}")
            return False
        return True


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
            keep_indexed(store)
            renew_id_if_copied(store, folder)
            output = Output(folder, store, targets)
            try:
                yield output
            except KgbuildError as error:
                raise KgbuildError(" ".join([str(error), *output.failures])) from error
            if output.failures:
                raise KgbuildError(" ".join([*output.failures, "Everything else was written."]))
    finally:
        lock.release()
