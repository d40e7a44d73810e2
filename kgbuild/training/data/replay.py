"""Text on which a model that goes on learning is held to its earlier answers."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path
from random import Random

from kgbuild.core.errors import KgbuildError, UnreadableFile
from kgbuild.core.files import bundled
from kgbuild.core.terminal import say
from kgbuild.datasets.labelled import Record
from kgbuild.datasets.reading import unlabelled
from kgbuild.documents.excerpts import OutlinedText, excerpts
from kgbuild.documents.formats import read_file
from kgbuild.documents.readers.rows import Fields
from kgbuild.documents.scan import scan
from kgbuild.extraction.passages import cut_passages
from kgbuild.model.limits import PASSAGE_CHARS
from kgbuild.store.tables import STORE
from kgbuild.training.data.overlap import Sentences
from kgbuild.training.data.records import TrainingData, parts_of, read_texts
from kgbuild.training.data.rejections import Rejections
from kgbuild.training.recipe import Recipe
from kgbuild.training.request import Request

_MOST_CORPUS_CHARS = 2_000_000
_MOST_WATCHED, _WATCHED_SHARE = 150, 0.15
_SHORTEST = 6


@dataclass(frozen=True)
class ReplayText:
    sources: list[list[Record]]
    """The bundled passages, and the user's own if there are any."""
    watched: list[str]
    """Passages that are never replayed. What changes on them shows what changes on other text."""

    def endless(self) -> Iterator[Record]:
        """From each source in turn, but two of the user's passages to one of the bundled."""
        streams = [cycle(source) for source in self.sources if source]
        return (next(stream) for stream in cycle(streams + streams[1:]))


def load_replay(recipe: Recipe, data: TrainingData, request: Request, max_chars: int) -> ReplayText:
    random = Random(recipe.seed)
    shipped = (bundled("pipelines") / "replay/medical.txt").read_text(encoding="utf-8").splitlines()
    own = [record.text for name in recipe.replay.files for record in read_texts(name, request)]
    corpus = [*request.corpus, *(request.data / name for name in recipe.replay.corpus)]
    own += _corpus_passages(corpus, Fields(encoding=request.encoding), max_chars, random)
    # An earlier answer must not be replayed against the label that corrects it.
    labelled = Sentences([record.text for record in (*data.records, *data.validation) if not record.is_unlabelled])
    sources, watched, rejections = [], [], Rejections(data.records)
    for texts in (shipped, own):
        usable = [text for text in dict.fromkeys(texts) if len(text) >= _SHORTEST and not labelled.occur_in(text)]
        random.shuffle(usable)
        n_watched = min(_MOST_WATCHED, int(len(usable) * _WATCHED_SHARE))
        watched += usable[:n_watched]
        parts = (part for text in usable[n_watched:] for part in parts_of(unlabelled(text), max_chars))
        sources.append(list(map(rejections.added_to, parts)))
    return ReplayText(sources, watched)


def _corpus_passages(paths: list[Path], fields: Fields, max_chars: int, random: Random) -> list[str]:
    """Of a large corpus, only some files are read."""
    files = [corpus.root / name for corpus in scan(paths, (), STORE) for name in corpus.files]
    random.shuffle(files)
    passages, n_chars = [], 0
    for file in files:
        try:
            for passage in _passages(file, fields, max_chars):
                passages.append(passage)
                if (n_chars := n_chars + len(passage)) > _MOST_CORPUS_CHARS:
                    return passages
        except UnreadableFile as error:
            say(f"Warning: {file} is not replayed, as it cannot be read: {error}.")
    if files and not passages:
        raise KgbuildError(f"There is no text to replay in {paths[0]}. Name other documents, or none.")
    return passages


def _passages(file: Path, fields: Fields, max_chars: int) -> Iterator[str]:
    for document in read_file(file, fields):
        for excerpt in excerpts(document):
            source = OutlinedText(excerpt.prose.text, excerpt.blocks)
            yield from (passage.text for passage in cut_passages(source, PASSAGE_CHARS, max_chars, False))
