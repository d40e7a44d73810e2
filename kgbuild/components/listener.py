"""`sef_bert_listener`: the SEF-BERT head on an upstream `transformer`, trained by `spacy train`."""

from collections.abc import Callable, Iterable, Sequence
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

from kgbuild.components.annotations import Annotations
from kgbuild.components.sentences import outline_of
from kgbuild.components.spans import entities_of
from kgbuild.components.transformer_vectors import TokenVectors, upstream_output
from kgbuild.core.errors import KgbuildError
from kgbuild.core.files import write_file
from kgbuild.core.schema import load_schema
from kgbuild.datasets.labelled import Record, Triple
from kgbuild.documents.excerpts import OutlinedText
from kgbuild.evaluation.metrics import FLOOR, end_to_end
from kgbuild.extraction.extractor import Extractor, Work
from kgbuild.extraction.passages import Passage
from kgbuild.model.inference import HeadModel
from kgbuild.model.limits import PASSAGE_CHARS
from kgbuild.model.manifest import WEIGHTS, Manifest, Thresholds, read_manifest, write_manifest
from kgbuild.nn.extended_head import PAIR_WIDTH, ExtendedHead
from kgbuild.text.sentences import windows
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
        self._extractor = Extractor(HeadModel(self.head, self.schema, PASSAGE_CHARS), self._threshold)
        self._optimizer = torch.optim.AdamW(head.parameters(), betas=(0.9, 0.99))

    def _work(self, doc: Doc, vectors: TokenVectors) -> Work:
        """The Doc with its pairs listed. The transformer read it as it stands, so passages get no headings."""
        annotations = Annotations(doc)
        work = Work(outline_of(annotations), entities=entities_of(annotations))
        for block in work.source.blocks:
            for window in windows(annotations.text, block.start, block.end, PASSAGE_CHARS):
                work.encoded.append(vectors.passage(window.start, window.end))
                work.passages.append(Passage(work.encoded[-1].text, (), window, tuple(block.headings)))
        self._extractor.list_pairs([work])
        return work

    def predict(self, docs: Iterable[Doc]) -> list[Work]:
        batch = [
            self._work(doc, TokenVectors(doc, upstream_output(doc))) if doc.text.strip() else Work(OutlinedText("", []))
            for doc in docs
        ]
        self._extractor.label_pairs(batch)
        return batch

    def set_annotations(self, docs: Iterable[Doc], predictions: list[Work]) -> None:
        for annotations, work in zip(map(Annotations, docs), predictions, strict=True):
            annotations.set_findings(work.findings)
            annotations.update(dropped_pairs=work.dropped_pairs, min_score=self.manifest.thresholds.graph)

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
            work = self._work(reference, own)
            for passage, (mentions, _, _) in zip(work.encoded, work.candidates, strict=True):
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
    annotations = Annotations(doc)
    text = simplified(annotations.text)
    return {
        (text[slice(*found.subject)], found.predicate, text[slice(*found.object)]) for found in annotations.findings()
    }


def _gradient(output: Any, windows: torch.Tensor) -> Any:
    gradient = torch.zeros_like(windows) if windows.grad is None else windows.grad
    return TransformerData(output.wordpieces, ModelOutput(last_hidden_state=torch2xp(gradient)), output.align)
