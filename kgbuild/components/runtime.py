"""One loaded model for all the components that name it, and one encoder pass for each passage."""

import os
from collections import OrderedDict
from collections.abc import Iterable, Iterator, Sequence
from weakref import WeakValueDictionary

from spacy.tokens import Doc

from kgbuild.core.batching import batches_of
from kgbuild.model.folder import choose_device, load_model
from kgbuild.model.inference import Encoded, Model
from kgbuild.model.manifest import Manifest, is_spacy_pipeline, locate_model, model_files, read_manifest

BATCH_CHARS = {"cpu": 3_000, "cuda": 40_000}
# A batch in use and the one after it, with their topics and overlaps. Not kept on the Doc, so that memory is bounded.
_REMEMBERED_BATCHES = 10


class Runtime:
    def __init__(self, model: Model, manifest: Manifest, batch_chars: int) -> None:
        self.model, self.manifest, self.batch_chars = model, manifest, batch_chars
        self._forget()

    def _forget(self) -> None:
        self._recent, self._n_pieces, self._process = OrderedDict[str, Encoded](), 0, os.getpid()

    def encode(self, texts: Sequence[str]) -> Iterator[Encoded]:
        for batch in batches_of(texts, len, self.batch_chars):
            yield from self._start(batch)

    def prefetch(self, texts: Sequence[str]) -> None:
        """Set the encoder to work on as many of the first texts as will still be remembered when they are asked for."""
        self._start(next(batches_of(texts, len, self.batch_chars * _REMEMBERED_BATCHES // 3), []))

    def _start(self, texts: Sequence[str]) -> list[Encoded]:
        if self._process != os.getpid():
            self._forget()  # After a fork, no thread will finish what was under way.
        for passage in self.model.encode([text for text in dict.fromkeys(texts) if text not in self._recent]):
            self._recent[passage.text] = passage
            self._n_pieces += len(passage.pieces)
        encoded = [self._recent[text] for text in texts]
        for text in texts:
            self._recent.move_to_end(text)
        while self._n_pieces > max(self.batch_chars * _REMEMBERED_BATCHES, self.model.max_chars):
            self._n_pieces -= len(self._recent.popitem(last=False)[1].pieces)
        return encoded


_loaded = WeakValueDictionary[tuple[str, int, str], Runtime]()


def shared_runtime(model: str, device: str) -> Runtime:
    folder, kind = locate_model(model).resolve(), choose_device(device).type
    key = (str(folder), max(path.stat().st_mtime_ns for path in model_files(folder)), kind)
    if (runtime := _loaded.get(key)) is None:
        manifest = read_manifest(folder)
        if is_spacy_pipeline(folder):
            from kgbuild.components.upstream import UpstreamModel

            loaded: Model = UpstreamModel(folder, device)
        else:
            loaded = load_model(folder, kind)
        runtime = _loaded[key] = Runtime(loaded, manifest, BATCH_CHARS[kind])
    return runtime


class BatchedComponent:
    """Batches are formed across documents, by their length and not their number."""

    def __init__(self, model: str, device: str) -> None:
        self.runtime = shared_runtime(model, device)

    def annotate(self, docs: Sequence[Doc]) -> None:
        raise NotImplementedError

    def __call__(self, doc: Doc) -> Doc:
        self.annotate([doc])
        return doc

    def pipe(self, docs: Iterable[Doc], batch_size: int = 1000) -> Iterator[Doc]:
        for batch in self.batches(docs, batch_size):
            self.annotate(batch)
            yield from batch

    def batches(self, docs: Iterable[Doc], batch_size: int) -> Iterator[list[Doc]]:
        return batches_of(docs, lambda doc: doc[:].end_char if len(doc) else 0, self.runtime.batch_chars, batch_size)
