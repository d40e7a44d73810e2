"""The components that need the model. Each runs its stage of the extractor, and earlier ones that were not run."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from spacy.tokens import Doc

from kgbuild.components.annotations import Annotations
from kgbuild.components.handover import Handover
from kgbuild.components.loading import shared_model
from kgbuild.components.sentences import outline_of
from kgbuild.components.spans import entities_of, own_entities, set_own_entities
from kgbuild.core.batching import batches_of, one_ahead
from kgbuild.core.errors import KgbuildError
from kgbuild.core.statements import Range
from kgbuild.extraction.assertion.cues import load_cues
from kgbuild.extraction.entities import best_at_each_place
from kgbuild.extraction.extractor import Extractor, Work
from kgbuild.extraction.passages import Passage
from kgbuild.model.candidates import Candidates, Mention
from kgbuild.model.manifest import locate_model, read_manifest
from kgbuild.text.sentences import Window


class _Job(NamedTuple):
    annotations: Annotations
    work: Work


def _works(batch: Iterable[_Job]) -> list[Work]:
    return [job.work for job in batch]


def _ranges(rows: Iterable[Sequence[int]]) -> tuple[Range, ...]:
    return tuple((start, end) for start, end in rows)


def _mentions(rows: Iterable[Sequence[Any]]) -> list[Mention]:
    """Saving a Doc turns tuples into lists."""
    return [Mention(start, end, name, tuple(types), score) for start, end, name, types, score in rows]


class _Stage:
    """Batches are formed across Docs, by their length and not their number."""

    def __init__(self, model: str, device: str, handover: Handover, **settings: Any) -> None:
        self.extractor, self._handover = Extractor(shared_model(model, device), **settings), handover

    def __call__(self, doc: Doc) -> Doc:
        (annotated,) = self.pipe([doc])
        return annotated

    def pipe(self, docs: Iterable[Doc], batch_size: int = 1000) -> Iterator[Doc]:
        jobs = (_Job(annotations, Work(outline_of(annotations))) for annotations in map(Annotations, docs))
        batches = batches_of(jobs, lambda job: len(job.annotations.text), self.extractor.model.batch_chars, batch_size)
        for batch in one_ahead(map(self._start, batches)):
            self._finish(batch)
            yield from (job.annotations.doc for job in batch)

    def _start(self, batch: list[_Job]) -> list[_Job]:
        """Gives each Doc its passages and their vectors, which the encoder may still be working on."""
        self._cut([job for job in batch if job.annotations.get("passages") is None])
        for annotations, work in batch:
            rows = annotations.get("passages")
            work.passages = [
                Passage(text, _ranges(titles), Window(*window), _ranges(section))
                for text, titles, window, section in rows
            ]
            work.encoded = self._handover.take(annotations.doc, self.extractor.model, work)
        self.extractor.encode([work for work in _works(batch) if not work.encoded])
        return batch

    def _cut(self, batch: list[_Job]) -> None:
        self.extractor.cut(_works(batch))
        for annotations, work in batch:
            rows = [(text, titles, tuple(window), section) for text, titles, window, section in work.passages]
            annotations.update(passages=rows, passage_guesses=None, pairs=None)

    def _list_pairs(self, batch: list[_Job]) -> None:
        for annotations, work in batch:
            work.entities = entities_of(annotations)
            work.guesses = list(map(_mentions, annotations.get("passage_guesses") or ()))
        self.extractor.list_pairs(_works(batch))

    def _finish(self, batch: list[_Job]) -> None:
        """Runs the stage, and writes its results to the Docs."""


class PassageCutter(_Stage):
    def _start(self, batch: list[_Job]) -> list[_Job]:
        self._cut(batch)
        return batch


class EntityFinder(_Stage):
    def _finish(self, batch: list[_Job]) -> None:
        self.extractor.find_entities(_works(batch))
        for annotations, work in batch:
            set_own_entities(annotations, best_at_each_place([*own_entities(annotations), *work.entities]))
            annotations.update(passage_guesses=[list(map(tuple, own)) for own in work.guesses], pairs=None)
            self._handover.give(annotations.doc, self.extractor.model, work)


class PairLister(_Stage):
    def __init__(self, model: str, device: str, handover: Handover, relations: str | None, max_pairs: int) -> None:
        schema = read_manifest(locate_model(model)).narrowed(relations)
        super().__init__(model, device, handover, schema=schema, max_pairs=max_pairs)

    def _finish(self, batch: list[_Job]) -> None:
        self._list_pairs(batch)
        for annotations, work in batch:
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
            cues=load_cues(assertion_cues) if assertion_cues else None,
        )

    def _finish(self, batch: list[_Job]) -> None:
        self._list_pairs([job for job in batch if job.annotations.get("pairs") is None])
        for annotations, work in batch:
            if (listed := annotations.get("pairs")) is not None:
                work.candidates = [Candidates(_mentions(rows), pairs, n) for rows, pairs, n in listed]
        self.extractor.label_pairs(_works(batch))
        self.extractor.mark_assertions(_works(batch))
        for annotations, work in batch:
            annotations.set_findings(work.findings)
            annotations.update(
                dropped_pairs=work.dropped_pairs, min_score=self._thresholds.graph, meanings=self._meanings
            )
