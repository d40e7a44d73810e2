"""Bringing the store in step with the files: infer what is new, reuse what is known, drop what is gone."""

import hashlib
import json
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from kgbuild.core.errors import UnreadableFile
from kgbuild.core.terminal import printable, progress, say
from kgbuild.documents.document import Document
from kgbuild.documents.formats import read_file
from kgbuild.documents.rows import Fields
from kgbuild.documents.scan import Corpus
from kgbuild.exports.folder import Output, root_name
from kgbuild.extraction.pipeline import Pipeline
from kgbuild.runs.engine import Engine
from kgbuild.store.tables import DocumentKey, Reading


class _Job(NamedTuple):
    key: DocumentKey
    digest: str
    text: str
    n_bytes: float
    """Its share of the progress bar."""


class Ingest:
    def __init__(self, output: Output, corpora: Sequence[Corpus], pipeline: Pipeline, fields: Fields) -> None:
        self._store, self._pipeline, self._fields = output.store, pipeline, fields
        self._corpora = [(root_name(corpus.root, output.folder), corpus) for corpus in corpora]
        description = pipeline.describe()
        self._extractor = hashlib.sha256(json.dumps(description).encode()).hexdigest()
        self._store.add_extractor(self._extractor, {"model_name": pipeline.model, **description})
        self._counts = Counter(inferred=0, reused=0, removed=0)
        self._seen: set[DocumentKey] = set()
        self._failures: dict[tuple[str, str], str] = {}
        self._warnings: list[dict[str, str]] = []

    def run(self, engine: Engine) -> dict[str, Any]:
        """Returns the run's part of `summary.json`."""
        total = sum(_size(corpus.root / file) for _, corpus in self._corpora for file in corpus.files)
        with progress("Reading", total) as advance:
            work = self._new_documents(advance)
            if first := next(work, None):
                from kgbuild.runs.inference import infer  # Only now is a model needed.

                with engine.started(self._pipeline) as analyse:
                    results = infer(analyse, chain([first], work), lambda job, share: advance(job.n_bytes * share))
                    for job, found in results:
                        reading = Reading(job.digest, self._extractor, found.dropped_pairs, job.text)
                        self._store.add(job.key, reading, found.statements())
        self._drop_what_is_gone()
        unsupported = Counter(Path(file).suffix.lower() for _, corpus in self._corpora for file in corpus.unsupported)
        return {
            "documents": {**self._counts, "failed": len(self._failures)},
            "failures": [
                {"root": root, "doc": printable(file), "cause": why} for (root, file), why in self._failures.items()
            ],
            "warnings": self._warnings,
            "unsupported": unsupported.total(),
            "unsupported_suffixes": {printable(suffix): count for suffix, count in unsupported.most_common()},
        }

    def _new_documents(self, advance: Callable[[float], None]) -> Iterator[tuple[Document, _Job]]:
        known_before = self._store.newest_reading()
        for root, corpus in self._corpora:
            for folder, cause in corpus.unlisted.items():
                self._fail(root, corpus, folder, cause)
            for file in corpus.files:
                n_bytes = float(_size(corpus.root / file))
                for document in self._read(root, corpus, file):
                    key = DocumentKey(
                        root, file, file if document.record_id is None else f"{file}#{document.record_id}"
                    )
                    self._seen.add(key)
                    self._warnings += [
                        {"root": root, "doc": printable(key.doc), "cause": printable(cause)}
                        for cause in document.warnings
                    ]
                    share = n_bytes if document.record_id is None else min(n_bytes, len(document.text.encode()))
                    n_bytes -= share
                    digest = document.digest()
                    reading = self._store.reuse(key, digest, self._extractor)
                    self._counts["reused" if reading and reading <= known_before else "inferred"] += 1
                    if reading:
                        advance(share)
                    else:
                        yield document, _Job(key, digest, document.text, share)
                advance(n_bytes)

    def _read(self, root: str, corpus: Corpus, file: str) -> Iterator[Document]:
        try:
            if any("\ud800" <= character <= "\udfff" for character in file):
                raise UnreadableFile("its name is not valid Unicode; rename it")
            yield from read_file(corpus.root / file, self._fields)
        except UnreadableFile as error:
            self._fail(root, corpus, file, str(error))

    def _fail(self, root: str, corpus: Corpus, file: str, cause: str) -> None:
        self._failures[root, file] = printable(cause)
        say(f"Cannot read {corpus.root / file}: {cause}.")

    def _drop_what_is_gone(self) -> None:
        """What could not be read this time, a file or a whole folder, keeps its evidence."""
        gone = [
            key
            for root, corpus in self._corpora
            for key in self._store.documents(root, corpus.only)
            if key not in self._seen
            and not any((root, path.as_posix()) in self._failures for path in (Path(key.file), *Path(key.file).parents))
        ]
        self._store.remove(gone)
        self._counts["removed"] = len(gone)


def _size(path: Path) -> int:
    with suppress(OSError):  # Reading the file will name the cause.
        return path.stat().st_size
    return 0
