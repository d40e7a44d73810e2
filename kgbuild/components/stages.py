"""The components that need the model. Each runs its stage of the extractor, and earlier ones that were not run."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from spacy.tokens import Doc

from kgbuild.components.annotations import Annotations
from kgbuild.components.handover import Handover
from kgbuild.components.loading import shared_model
from kgbuild.components.sentences import outline_of
from kgbuild.components.spans import entities_of, own_entities, set_own_entities
from kgbuild.core.batching import batches_of
from kgbuild.core.errors import KgbuildError
from kgbuild.core.statements import Range
from kgbuild.extraction.assertion.cues import load_cues
from kgbuild.extraction.entities import best_at_each_place
from kgbuild.extraction.extractor import Extractor, in_background
from kgbuild.extraction.passages import Passage
from kgbuild.extraction.work import Work
from kgbuild.model.candidates import Candidates, Mention
from kgbuild.model.manifest import locate_model, read_manifest
from kgbuild.text.sentences import Window


class _Job(NamedTuple):
    annotations: Annotations
    work: Work


def _ranges(rows: Iterable[Sequence[int]]) -> tuple[Range, ...]:
    return tuple((start, end) for start, end in rows)


def _mentions(rows: Iterable[Sequence[Any]]) -> list[Mention]:
    """Saving a Doc turns tuples into lists."""
    return [Mention(start, end, name, tuple(types), score) for start, end, name, types, score in rows]


class _Stage:
    """`_read` and `_write` move a Doc's data. `_run` touches no Doc, so it can go on in the background."""

    def __init__(self, model: str, device: str, handover: Handover, **settings: Any) -> None:
        self.extractor, self._handover = Extractor(shared_model(model, device), **settings), handover

    def __call__(self, doc: Doc) -> Doc:
        (job,) = self._done([self._job(doc)])
        self._write(*job)
        return doc

    def pipe(self, docs: Iterable[Doc], batch_size: int = 1000) -> Iterator[Doc]:
        """Batches are formed across Docs, by their length and not their number."""
        batch_chars = self.extractor.model.batch_chars
        batches = batches_of(map(self._job, docs), lambda job: len(job.annotations.text), batch_chars, batch_size)
        for batch in in_background(self._done, batches):
            for job in batch:
                self._write(*job)
                yield job.annotations.doc

    def _job(self, doc: Doc) -> _Job:
        annotations = Annotations(doc)
        job = _Job(annotations, Work(outline_of(annotations)))
        self._read(*job)
        return job

    def _done(self, batch: list[_Job]) -> list[_Job]:
        self._run([job.work for job in batch])
        return batch

    def _read(self, annotations: Annotations, work: Work) -> None:
        if (rows := annotations.get("passages")) is None:
            self._cut(annotations, work)
            return
        work.passages = [
            Passage(text, _ranges(titles), Window(*window), _ranges(section)) for text, titles, window, section in rows
        ]
        self._handover.take(annotations.doc, self.extractor.model, work)

    def _cut(self, annotations: Annotations, work: Work) -> None:
        self.extractor.cut([work])
        rows = [(text, titles, tuple(window), section) for text, titles, window, section in work.passages]
        annotations.update(passages=rows, passage_mentions=None, pairs=None)

    def _read_entities(self, annotations: Annotations, work: Work) -> None:
        work.entities = entities_of(annotations)
        work.guesses = list(map(_mentions, annotations.get("passage_mentions") or ()))

    def _run(self, batch: list[Work]) -> None:
        self.extractor.encode([work for work in batch if not work.encoded])

    def _write(self, annotations: Annotations, work: Work) -> None:
        raise NotImplementedError


class PassageCutter(_Stage):
    def __call__(self, doc: Doc) -> Doc:
        annotations = Annotations(doc)
        self._cut(annotations, Work(outline_of(annotations)))
        return doc

    def pipe(self, docs: Iterable[Doc], batch_size: int = 1000) -> Iterator[Doc]:
        return map(self, docs)


class EntityFinder(_Stage):
    def _run(self, batch: list[Work]) -> None:
        super()._run(batch)
        self.extractor.find_entities(batch)

    def _write(self, annotations: Annotations, work: Work) -> None:
        set_own_entities(annotations, best_at_each_place([*own_entities(annotations), *work.guessed_entities()]))
        annotations.update(passage_mentions=[list(map(tuple, own)) for own in work.guesses], pairs=None)
        self._handover.give(annotations.doc, self.extractor.model, work)


class PairLister(_Stage):
    def __init__(self, model: str, device: str, handover: Handover, relations: str | None, max_pairs: int) -> None:
        schema = read_manifest(locate_model(model)).narrowed(relations)
        super().__init__(model, device, handover, schema=schema, max_pairs=max_pairs)

    def _read(self, annotations: Annotations, work: Work) -> None:
        super()._read(annotations, work)
        self._read_entities(annotations, work)

    def _run(self, batch: list[Work]) -> None:
        super()._run(batch)
        self.extractor.list_pairs(batch)

    def _write(self, annotations: Annotations, work: Work) -> None:
        annotations.update(pairs=[(list(map(tuple, mentions)), pairs, n) for mentions, pairs, n in work.candidates])
        self._handover.give(annotations.doc, self.extractor.model, work)


class RelationLabeller(_Stage):
    def __init__(
        self,
        model: str,
        device: str,
        handover: Handover,
        relations: str | None,
        threshold: float | None,
        label_map: Mapping[str, str],
        assertion_cues: str | None,
    ) -> None:
        manifest = read_manifest(locate_model(model))
        types, self._thresholds = manifest.labels.types, manifest.thresholds
        schema = manifest.narrowed(relations)
        self._meanings = schema.own_meanings.declared()
        if unknown := set(label_map.values()) - set(types):
            raise KgbuildError(f"label_map names the type '{min(unknown)}'. The model has: {', '.join(types)}.")
        super().__init__(
            model,
            device,
            handover,
            min_score=self._thresholds.best_f1 if threshold is None else threshold,
            schema=schema,
            label_map=label_map,
            min_qualifier_scores=self._thresholds.qualifiers or {},
            cues=load_cues(assertion_cues) if assertion_cues else None,
        )

    def _read(self, annotations: Annotations, work: Work) -> None:
        super()._read(annotations, work)
        if (listed := annotations.get("pairs")) is None:
            self._read_entities(annotations, work)
        else:
            work.candidates = [Candidates(_mentions(rows), pairs, n) for rows, pairs, n in listed]

    def _run(self, batch: list[Work]) -> None:
        super()._run(batch)
        self.extractor.list_pairs([work for work in batch if not work.candidates])
        self.extractor.score_pairs(batch)
        if self.extractor.model.schema.qualifiers:
            # Where kg_entities did not hand them over. The entities that this finds too are not used.
            self.extractor.find_entities([work for work in batch if not work.qualifier_spans])
            self.extractor.qualify(batch)

    def _write(self, annotations: Annotations, work: Work) -> None:
        annotations.set_findings(self.extractor.decoder.findings(work))
        annotations.update(dropped_pairs=work.dropped_pairs, min_score=self._thresholds.graph, meanings=self._meanings)
