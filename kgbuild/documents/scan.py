"""Finding the files of the folders that the user named."""

import os
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from kgbuild.core.errors import KgbuildError
from kgbuild.documents.formats import READABLE, is_corpus_file


@dataclass
class Corpus:
    """One named folder, or one named file."""

    root: Path
    only: str | None = None
    """The file's name, if a file was named: its neighbours are then none of this run's business."""
    files: list[str] = field(default_factory=list)
    """Paths below the root, with forward slashes."""
    unsupported: list[str] = field(default_factory=list)
    unlisted: dict[str, str] = field(default_factory=dict)
    """Folders that could not be listed, and why."""


def scan(paths: Sequence[Path], excluded: Collection[Path], output_marker: str) -> list[Corpus]:
    """A path that lies inside another named folder is read once, as part of that.

    `excluded` paths are resolved. Any folder that holds a file named `output_marker` is output, not corpus.
    """
    for path in paths:
        if not path.exists():
            raise KgbuildError(f"{path} does not exist. Check the path, and that its drive is mounted.")
    places = {path.resolve() if path.is_dir() else path.parent.resolve() / path.name: path for path in paths}
    found = {place: _folder(place, excluded, output_marker) if place.is_dir() else _file(place) for place in places}
    for place, corpus in found.items():
        if not corpus.files:
            why = next(
                iter(corpus.unlisted.values()),
                "it has no documents" if corpus.only is None else "its format is unsupported",
            )
            raise KgbuildError(f"Nothing to read in {places[place]}: {why}. kgbuild reads {' '.join(READABLE)}.")
    read: set[Path] = set()
    for place in sorted(found, key=lambda place: len(place.parts)):
        files = {found[place].root / file for file in found[place].files}
        if files <= read:
            del found[place]
        read |= files
    return list(found.values())


def _file(path: Path) -> Corpus:
    return Corpus(path.parent, path.name, [path.name] if is_corpus_file(path) else [])


def _is_hidden(name: str) -> bool:
    return name.startswith((".", "~$")) or name in ("__MACOSX", "Thumbs.db", "desktop.ini")


def _folder(root: Path, excluded: Collection[Path], output_marker: str) -> Corpus:
    corpus = Corpus(root)

    def note(error: OSError) -> None:
        corpus.unlisted[Path(error.filename).relative_to(root).as_posix()] = str(error.strerror)

    visited = {root, *excluded}
    for name, folders, files in os.walk(root, onerror=note, followlinks=True):
        folder, real = Path(name), Path(name).resolve()
        entered = []
        for child in sorted(folders):
            target = (folder / child).resolve()
            # A link to somewhere inside the root would give its files twice, or lead round in a circle.
            is_second_way = target != real / child and (target.is_relative_to(root) or root.is_relative_to(target))
            if not (_is_hidden(child) or is_second_way or target in visited or os.path.exists(target / output_marker)):
                visited.add(target)
                entered.append(child)
        folders[:] = entered
        for file in sorted(files):
            if not _is_hidden(file) and real / file not in excluded:
                kind = corpus.files if is_corpus_file(Path(file)) else corpus.unsupported
                kind.append((folder / file).relative_to(root).as_posix())
    return corpus
