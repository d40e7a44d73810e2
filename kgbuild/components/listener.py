"""`sef_bert_listener`: the SEF-BERT head on an upstream `transformer`, trained by `spacy train`."""

from collections.abc import Callable, Iterable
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
from spacy_transformers.layers import TransformerListener
from thinc.api import Optimizer, get_torch_default_device

from kgbuild.components.annotations import Annotations
from kgbuild.components.listener_loss import docs_loss, facts_to_score, gradient_of, labelled_and_guessed, record_of
from kgbuild.components.sentences import outline_of
from kgbuild.components.spans import entities_of
from kgbuild.components.starting import starting_head
from kgbuild.components.transformer_vectors import TokenVectors, upstream_output
from kgbuild.core.errors import KgbuildError
from kgbuild.core.files import write_file
from kgbuild.core.schema import load_schema
from kgbuild.documents.excerpts import OutlinedText
from kgbuild.evaluation.metrics import FLOOR, end_to_end
from kgbuild.extraction.extractor import Extractor
from kgbuild.extraction.passages import Passage
from kgbuild.extraction.work import Work
from kgbuild.model.candidates import Mention
from kgbuild.model.limits import PASSAGE_CHARS
from kgbuild.model.manifest import WEIGHTS, Manifest, Thresholds, read_manifest, write_manifest
from kgbuild.model.torch_model import HeadModel
from kgbuild.nn.extended_head import PAIR_WIDTH, ExtendedHead
from kgbuild.text.sentences import windows

_GRAPH_THRESHOLD = 0.5


class RelationListener(TrainablePipe):  # type: ignore[misc]
    """The Thinc model is only the listener. The head is a torch module, with an optimizer of its own."""

    def __init__(self, vocab: Vocab, name: str, upstream: str, threshold: float, learn_rate_factor: float) -> None:
        self.vocab, self.name, self.cfg = vocab, name, dict[str, Any]()
        self.model = TransformerListener(upstream_name=upstream)
        self._threshold, self._learn_rate_factor = threshold, learn_rate_factor

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        relations: str = "medical",
        start_from: str | None = None,
    ) -> None:
        if not self.model.has_dim("nO"):
            raise KgbuildError(f"{self.name} has no `transformer` component before it to listen to.")
        thresholds = Thresholds(floor=FLOOR, best_f1=self._threshold, graph=max(self._threshold, _GRAPH_THRESHOLD))
        # Qualifiers need the spans of kgbuild's own entity finder.
        schema, width = load_schema(relations).with_qualifiers(()), self.model.get_dim("nO")
        if start_from is None:
            has_denial = any(t.denied for example in get_examples() for t in record_of(example.reference).triples)
            shape: dict[str, Any] = {"hidden_width": width, "width": PAIR_WIDTH, "has_denial": has_denial}
            self._build(Manifest(thresholds=thresholds, network=shape, labels=schema))
            return
        shape, weights, new_predicates = starting_head(start_from, schema, width)
        self._build(Manifest(thresholds=thresholds, network=shape, labels=schema))
        self.head.load_state_dict(weights)
        if new_predicates:
            # A rate that is gentle enough for what the head knows would never teach it these.
            self._optimizer.param_groups[-1]["factor"] = max(self._learn_rate_factor, 1.0)

    def _build(self, manifest: Manifest) -> None:
        self.manifest, self.schema = manifest, manifest.labels
        head = ExtendedHead(n_predicates=len(self.schema.predicates), **manifest.network)
        self.head = head.to(get_torch_default_device()).eval()
        self._extractor = Extractor(HeadModel(self.head, self.schema, PASSAGE_CHARS), self._threshold)
        inner = [weight for name, weight in head.named_parameters() if not name.startswith("classify.")]
        groups = [{"params": part, "factor": self._learn_rate_factor} for part in (inner, head.classify.parameters())]
        self._optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.99))

    def _work(self, doc: Doc, vectors: TokenVectors, entities: list[Mention] | None = None) -> Work:
        """The Doc with its pairs listed. The transformer read it as it stands, so passages get no headings."""
        annotations = Annotations(doc)
        work = Work(outline_of(annotations), entities=entities or entities_of(annotations))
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
        self._extractor.score_pairs(batch)
        return batch

    def set_annotations(self, docs: Iterable[Doc], predictions: list[Work]) -> None:
        for annotations, work in zip(map(Annotations, docs), predictions, strict=True):
            annotations.set_findings(self._extractor.decoder.findings(work))
            annotations.update(meanings=self.schema.own_meanings.declared())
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
        labelled = [
            (example.reference, self._work(example.reference, own, labelled_and_guessed(example)))
            for example, own in zip(examples, vectors, strict=True)
        ]
        loss = docs_loss(self.head.train(), self.schema, labelled)
        self.head.eval()
        loss.backward()
        backprop([gradient_of(output, one.windows) for output, one in zip(outputs, vectors, strict=True)])
        if sgd:
            self.finish_update(sgd)
        losses[self.name] = losses.get(self.name, 0.0) + loss.item()
        return losses

    def finish_update(self, sgd: Optimizer) -> None:
        for group in self._optimizer.param_groups:
            group["lr"] = sgd.learn_rate * group["factor"]
        torch.nn.utils.clip_grad_norm_(self.head.parameters(), 1.0)
        self._optimizer.step()
        self._optimizer.zero_grad()

    def score(self, examples: Iterable[Example], **_: Any) -> dict[str, float]:
        facts = list(map(facts_to_score, examples))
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
