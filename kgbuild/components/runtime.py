"""One loaded model for all the components that name it, and one encoder pass for each passage."""

from collections import OrderedDict
from collections.abc import Iterable, Iterator, Sequence
from weakref import WeakValueDictionary

from spacy.tokens import Doc

from kgbuild.model.folder import load_model
from kgbuild.model.inference import Encoded, Model
from kgbuild.model.manifest import WEIGHTS, Manifest, locate_model, read_manifest

_BATCH_CHARS = 12_000
# Enough for a batch with its headings and overlaps. Kept here, not on the Doc, so that memory is bounded.
_REMEMBERED_PIECES = 28_000


class Runtime:
    def __init__(self, model: Model, manifest: Manifest) -> None:
        self.model, self.manifest = model, manifest
        self._recent = OrderedDict[str, Encoded]()
        self._n_pieces = 0

    def encode(self, texts: Sequence[str]) -> Iterator[Encoded]:
        start = size = 0
        for end, text in enumerate(texts, 1):
            size += len(text)
            if size >= _BATCH_CHARS or end == len(texts):
                yield from self._encode_batch(texts[start:end])
                start, size = end, 0

    def _encode_batch(self, texts: Sequence[str]) -> list[Encoded]:
        for passage in self.model.encode([text for text in dict.fromkeys(texts) if text not in self._recent]):
            self._recent[passage.text] = passage
            self._n_pieces += len(passage.pieces)
        encoded = [self._recent[text] for text in texts]
        for text in texts:
            self._recent.move_to_end(text)
        while self._n_pieces > _REMEMBERED_PIECES:
            self._n_pieces -= len(self._recent.popitem(last=False)[1].pieces)
        return encoded


_loaded = WeakValueDictionary[tuple[str, int, str], Runtime]()


def shared_runtime(model: str, device: str) -> Runtime:
    folder = locate_model(model).resolve()
    key = (str(folder), (folder / WEIGHTS).stat().st_mtime_ns, device)
    runtime = _loaded[key] = _loaded.get(key) or Runtime(load_model(folder, device), read_manifest(folder))
    return runtime


class BatchedComponent:
    """Batches are formed across documents, by their length and not their number."""

    def annotate(self, docs: Sequence[Doc]) -> None:
        raise NotImplementedError

    def __call__(self, doc: Doc) -> Doc:
        self.annotate([doc])
        return doc

    def pipe(self, docs: Iterable[Doc], batch_size: int = 1000) -> Iterator[Doc]:
        batch: list[Doc] = []
        size = 0
        for doc in docs:
            batch.append(doc)
            size += doc[:].end_char if len(doc) else 0
            if size >= _BATCH_CHARS or len(batch) >= batch_size:
                self.annotate(batch)
                yield from batch
                batch, size = [], 0
        self.annotate(batch)
        yield from batch
