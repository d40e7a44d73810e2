"""Bringing the store in step with the files: infer what is new, reuse what is known, drop what is gone."""

import hashlib
import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from kgbuild.core.errors import UnreadableFile
from kgbuild.core.terminal import is_unicode, printable, progress, say
from kgbuild.documents.document import Document
from kgbuild.documents.formats import read_file
from kgbuild.documents.readers.rows import Fields
from kgbuild.documents.scan import Corpus
from kgbuild.exports.folder import Output
from kgbuild.extraction.pipeline import Pipeline
from kgbuild.runs.changes import Changes, document_key
from kgbuild.runs.engine import Engine
from kgbuild.runs.fields import RememberedFields
from kgbuild.runs.passages import passages_of
from kgbuild.runs.saving import Saver
from kgbuild.store.files import FileRecord, save_file_records
from kgbuild.store.passages import Passage
from kgbuild.store.roots import stored_files
from kgbuild.store.store import Store
from kgbuild.store.tables import DocumentKey, FileKey, Reading

_TITLES = (
    "an older kgbuild read it with --title-field, and did not record the column; "
    "give --title-field once more, or --forget title-field"
)


class _Job(NamedTuple):
    key: DocumentKey
    digest: str
    text: str
    passages: list[Passage]
    n_bytes: float
    """Its share of the progress bar."""


class Ingest:
    def __init__(
        self, output: Output, corpora: list[tuple[str, Corpus]], pipeline: Pipeline, fields: RememberedFields
    ) -> None:
        self._store, self._pipeline = output.store, pipeline
        self._corpora = corpora
        self._named = {FileKey(root, corpus.only or ".") for root, corpus in self._corpora}
        self._extractor = register_extractor(self._store, pipeline)
        self._changes = Changes(self._store, output.folder, fields, self._extractor)
        self._stored, self._newest_reading = stored_files(self._store.connection), self._store.newest_reading()
        self._counts = Counter(inferred=0, reused=0, removed=0)
        self._unchanged: dict[FileKey, FileRecord] = {}
        self._read: dict[FileKey, FileRecord] = {}
        self._seen: set[DocumentKey] = set()
        self._failures: dict[FileKey, str] = {}
        self._reasons: set[str] = set()
        self._saver = Saver(self._store.connection)

    def run(self, engine: Engine) -> dict[str, Any]:
        """Returns the run's part of `summary.json`."""
        total = sum(_size(corpus.root / file) for _, corpus in self._corpora for file in corpus.files)
        with progress("Reading", total) as advance:
            try:
                self._infer(engine, advance)
            finally:
                self._saver.commit()
        self._drop_what_is_gone()
        save_file_records(self._store, self._read)
        unsupported = Counter(Path(file).suffix.lower() for _, corpus in self._corpora for file in corpus.unsupported)
        return {
            "documents": {**self._counts, "failed": len(self._failures)},
            "failures": [
                {"root": root, "doc": printable(file), "cause": why} for (root, file), why in self._failures.items()
            ],
            "warnings": [
                {"root": key.root, "doc": printable(key.file + record_id), "cause": printable(cause)}
                for key, record in sorted((self._unchanged | self._read).items())
                for record_id, cause in record.warnings
            ],
            "unsupported": unsupported.total(),
            "unsupported_suffixes": {printable(suffix): count for suffix, count in unsupported.most_common()},
        }

    def _infer(self, engine: Engine, advance: Callable[[float], None]) -> None:
        def on_read(job: _Job, share: float) -> None:
            advance(job.n_bytes * share)
            self._saver.commit_if_due()

        work = self._new_documents(advance)
        if first := next(work, None):
            from kgbuild.runs.inference import infer  # Only now is a model needed.

            with engine.started(self._pipeline) as analyse:
                meanings = self._pipeline.narrowed_schema.meanings
                for job, found in infer(analyse, meanings, chain([first], work), on_read):
                    reading = Reading(job.digest, self._extractor, found.dropped_pairs, job.text)
                    self._saver.add(partial(self._store.add, job.key, reading, found.statements(), job.passages))
                    del found  # Or a book's statements would stay in memory while the next one is read.

    def _new_documents(self, advance: Callable[[float], None]) -> Iterator[tuple[Document, _Job]]:
        for root, corpus in self._corpora:
            for folder, cause in corpus.unlisted.items():
                self._fail(FileKey(root, folder), corpus, cause)
            for file in corpus.files:
                try:
                    yield from self._new_in_file(FileKey(root, file), corpus.root / file, advance)
                except UnreadableFile as error:
                    self._fail(FileKey(root, file), corpus, str(error))
                    advance(_size(corpus.root / file))

    def _new_in_file(
        self, file: FileKey, path: Path, advance: Callable[[float], None]
    ) -> Iterator[tuple[Document, _Job]]:
        n_bytes, record = float(_size(path)), self._changes.record_for(file, path)
        if before := self._changes.unchanged(file, record):
            self._unchanged[file] = before
            self._counts["reused"] += self._stored.get(file, 0)
            advance(n_bytes)
            return
        for document in self._documents(file, path, record):
            key, digest = document_key(file, document), document.digest()
            self._seen.add(key)
            record.warnings.extend([key.doc.removeprefix(key.file), cause] for cause in document.warnings)
            share = n_bytes if document.record_id is None else min(n_bytes, len(document.text.encode()))
            n_bytes -= share
            reading = self._store.find_reading(digest, self._extractor)
            self._counts["reused" if reading and reading <= self._newest_reading else "inferred"] += 1
            if reading:
                self._saver.add(partial(self._store.link, key, reading))
                advance(share)
                continue
            if (reason := self._changes.reason(key, record)) not in self._reasons and self._stored:
                self._reasons.add(reason)
                say(f"New inference, because {reason} (first in {key.doc}).")
            yield document, _Job(key, digest, document.text, list(passages_of(document)), share)
        self._read[file] = record
        advance(n_bytes)

    def _documents(self, file: FileKey, path: Path, record: FileRecord) -> Iterable[Document]:
        if not is_unicode(file.file):
            raise UnreadableFile("its name is not valid Unicode; rename it")
        documents = read_file(path, Fields(**record.fields))
        if file in self._stored and self._changes.may_lose_titles(file, path):
            documents = list(documents)
            if self._changes.had_titles(file, documents):
                raise UnreadableFile(_TITLES)
        return documents

    def _fail(self, key: FileKey, corpus: Corpus, cause: str) -> None:
        self._failures[key] = printable(cause)
        say(f"Cannot read {corpus.root / key.file}: {cause}.")

    def _drop_what_is_gone(self) -> None:
        """What could not be read this time, a file or a whole folder, keeps its evidence."""
        gone = [
            key
            for file in self._stored.keys() - self._unchanged.keys()
            if self._was_looked_for(file)
            for key in self._store.documents(*file)
            if key not in self._seen
        ]
        self._store.remove(gone)
        self._counts["removed"] = len(gone)

    def _was_looked_for(self, key: FileKey) -> bool:
        places = {FileKey(key.root, path.as_posix()) for path in (Path(key.file), *Path(key.file).parents)}
        return not places.isdisjoint(self._named) and self._failures.keys().isdisjoint(places)


def register_extractor(store: Store, pipeline: Pipeline) -> str:
    """Returns its digest."""
    description = pipeline.describe()
    digest = hashlib.sha256(json.dumps(description).encode()).hexdigest()
    store.add_extractor(digest, {"model_name": pipeline.model, **description})
    return digest


def _size(path: Path) -> int:
    with suppress(OSError):  # Reading the file will name the cause.
        return path.stat().st_size
    return 0
