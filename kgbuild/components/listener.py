"""`sef_bert_listener`: the SEF-BERT head on an upstream `transformer`, trained by `spacy train`."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, Self

import srsly
import torch
from safetensors.torch import load, save
from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example
from spacy.vocab import Vocab
from spacy_transformers.data_classes import TransformerData
from spacy_transformers.layers import TransformerListener
from thinc.api import Optimizer, get_torch_default_device, torch2xp
from torch.nn.utils.rnn import pad_sequence
from transformers.utils.generic import ModelOutput

from kgbuild.components.annotations import Finding, findings, finish_labelling, stating
from kgbuild.components.sentences import blocks
from kgbuild.components.spans import entity_mentions, mentions_within
from kgbuild.components.transformer_vectors import TokenVectors, upstream_output
from kgbuild.core.errors import KgbuildError
from kgbuild.core.files import write_file
from kgbuild.core.schema import load_schema
from kgbuild.datasets.labelled import Record, Triple
from kgbuild.evaluation.metrics import FLOOR, end_to_end
from kgbuild.model.candidates import Mention, candidate_pairs
from kgbuild.model.decoding import decode_links
from kgbuild.model.inference import Encoded, pair_probabilities
from kgbuild.model.limits import MAX_PAIRS, PASSAGE_CHARS
from kgbuild.model.manifest import WEIGHTS, Manifest, Thresholds, read_manifest, write_manifest
from kgbuild.nn.extended_head import PAIR_WIDTH, ExtendedHead
from kgbuild.text.sentences import Window, split_sentences, windows
from kgbuild.text.spelling import simplified
from kgbuild.training import align
from kgbuild.training.pair_loss import PairWeights, pair_loss, pair_targets

_GRAPH_THRESHOLD = 0.5


class RelationListener(TrainablePipe):  # type: ignore[misc]
    """The Thinc model is only the listener. The head is a torch module, with an optimizer of its own."""

    def __init__(self, vocab: Vocab, name: str, upstream: str, threshold: float, learn_rate_factor: float) -> None:
        self.vocab, self.name, self.cfg = vocab, name, dict[str, Any]()
        self.model = TransformerListener(upstream_name=upstream)
        self._threshold, self._learn_rate_factor = threshold, learn_rate_factor

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None, relations: str = "medical"
    ) -> None:
        if not self.model.has_dim("nO"):
            raise KgbuildError(f"{self.name} has no `transformer` component before it to listen to.")
        thresholds = Thresholds(floor=FLOOR, best_f1=self._threshold, graph=max(self._threshold, _GRAPH_THRESHOLD))
        shape = {"hidden_width": self.model.get_dim("nO"), "width": PAIR_WIDTH}
        self._build(Manifest(thresholds=thresholds, network=shape, labels=load_schema(relations)))

    def _build(self, manifest: Manifest) -> None:
        self.manifest, self.schema = manifest, manifest.labels
        head = ExtendedHead(n_predicates=len(self.schema.predicates), **manifest.network)
        self.head = head.to(get_torch_default_device()).eval()
        self._optimizer = torch.optim.AdamW(head.parameters(), betas=(0.9, 0.99))

    def _passages(self, doc: Doc, vectors: TokenVectors) -> Iterator[tuple[int, Window, Encoded, list[Mention]]]:
        """Each with its block, and the Doc's entities in it. One whose label is no type of the schema may be of any."""
        text, entities, types = doc.text, entity_mentions(doc), self.schema.types
        for index, block in enumerate(blocks(doc)):
            for window in windows(text, block.start, block.end, PASSAGE_CHARS):
                passage, shift = vectors.passage(window.start, window.end), window.start
                mentions = [
                    Mention(start - shift, end - shift, name, tuple([t for t in labels if t in types] or types), score)
                    for start, end, name, labels, score in mentions_within(entities, window.safe_start, window.safe_end)
                    if passage.pieces.covering(start - shift, end - shift)
                ]
                yield index, window, passage, mentions

    def predict(self, docs: Iterable[Doc]) -> list[tuple[list[Finding], int]]:
        """Each Doc's relations, and the number of its pairs that were dropped."""
        return [self._label(doc) if doc.text.strip() else ([], 0) for doc in docs]

    def _label(self, doc: Doc) -> tuple[list[Finding], int]:
        found, n_dropped, text, schema = [], 0, doc.text, self.schema
        for block, window, passage, mentions in self._passages(doc, TokenVectors(doc, upstream_output(doc))):
            pairs, n_over = candidate_pairs(mentions, schema, MAX_PAIRS)
            n_dropped += n_over
            if not len(pairs):
                continue
            probabilities = pair_probabilities(self.head, passage, mentions, pairs)
            sentences = split_sentences(text, window.start, window.end)
            for link in decode_links(mentions, pairs, probabilities, schema.predicates, schema, self._threshold):
                subject, obj = ((m.start + window.start, m.end + window.start) for m in (link.subject, link.object))
                stated = subject, link.subject_type, link.predicate, obj, link.object_type
                found.append(Finding(*stated, link.score, stating(sentences, subject, obj), block))
        return found, n_dropped

    def set_annotations(self, docs: Iterable[Doc], predictions: list[tuple[list[Finding], int]]) -> None:
        for doc, (found, n_dropped) in zip(docs, predictions, strict=True):
            finish_labelling(doc, found, n_dropped, self.manifest.thresholds.graph)

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        examples, losses = list(examples), {} if losses is None else losses
        outputs, backprop = self.model.begin_update([example.predicted for example in examples])
        vectors = [TokenVectors(e.predicted, output, True) for e, output in zip(examples, outputs, strict=True)]
        loss = self._loss([example.reference for example in examples], vectors)
        loss.backward()
        backprop([_gradient(output, one.windows) for output, one in zip(outputs, vectors, strict=True)])
        if sgd:
            self.finish_update(sgd)
        losses[self.name] = losses.get(self.name, 0.0) + loss.item()
        return losses

    def _loss(self, references: Sequence[Doc], vectors: Sequence[TokenVectors]) -> torch.Tensor:
        states, targets = [], []
        for reference, own in zip(references, vectors, strict=True):
            triples = tuple(Triple(*fact) for fact in _facts(reference))
            for _, _, passage, mentions in self._passages(reference, own):
                text = passage.text
                example = align.Example((Record(text, triples),), [len(text)], text, passage.pieces, mentions)
                states.append(passage.states)
                targets.append(pair_targets(example, mentions, self.schema))
        if not targets:
            return torch.zeros((), requires_grad=True)
        loss = pair_loss(self.head.train(), pad_sequence(states, batch_first=True), targets, PairWeights())
        self.head.eval()
        # The scale of the entity recogniser's loss, which is a mean over the batch.
        return loss / len(references)

    def finish_update(self, sgd: Optimizer) -> None:
        self._optimizer.param_groups[0]["lr"] = sgd.learn_rate * self._learn_rate_factor
        torch.nn.utils.clip_grad_norm_(self.head.parameters(), 1.0)
        self._optimizer.step()
        self._optimizer.zero_grad()

    def score(self, examples: Iterable[Example], **_: Any) -> dict[str, float]:
        facts = [(_facts(example.reference), _facts(example.predicted)) for example in examples]
        scores = end_to_end([gold for gold, _ in facts], [found for _, found in facts])
        return {"rel_p": scores["precision"], "rel_r": scores["recall"], "rel_f": scores["f1"]}

    def to_disk(self, path: Path, exclude: Iterable[str] = ()) -> None:
        path.mkdir(exist_ok=True)
        write_manifest(self.manifest, path)
        write_file(path / WEIGHTS, save(self.head.state_dict()))

    def from_disk(self, path: Path, exclude: Iterable[str] = ()) -> Self:
        self._build(read_manifest(path))
        self.head.load_state_dict(load((path / WEIGHTS).read_bytes()))
        return self

    def to_bytes(self, exclude: Iterable[str] = ()) -> bytes:
        return bytes(srsly.msgpack_dumps([self.manifest.model_dump_json(), save(self.head.state_dict())]))

    def from_bytes(self, data: bytes, exclude: Iterable[str] = ()) -> Self:
        manifest, weights = srsly.msgpack_loads(data)
        self._build(Manifest.model_validate_json(manifest))
        self.head.load_state_dict(load(weights))
        return self


def _facts(doc: Doc) -> set[tuple[str, str, str]]:
    text = simplified(doc.text)
    return {(text[slice(*found.subject)], found.predicate, text[slice(*found.object)]) for found in findings(doc)}


def _gradient(output: Any, windows: torch.Tensor) -> Any:
    gradient = torch.zeros_like(windows) if windows.grad is None else windows.grad
    return TransformerData(output.wordpieces, ModelOutput(last_hidden_state=torch2xp(gradient)), output.align)
