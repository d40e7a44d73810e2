"""Finding the files of the folders that the user named."""

import os
import posixpath
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from kgbuild.core.errors import KgbuildError
from kgbuild.core.files import is_hidden
from kgbuild.documents.formats import READABLE, is_corpus_file


@dataclass
class Corpus:
    """One named folder, or one named file."""

    root: Path
    only: str | None = None
    """The file or subfolder that was named, if not the root: the rest is then none of this run's business."""
    files: list[str] = field(default_factory=list)
    """Paths below the root, with forward slashes."""
    unsupported: list[str] = field(default_factory=list)
    unlisted: dict[str, str] = field(default_factory=dict)
    """Folders that could not be listed, and why."""
    empty_links: list[str] = field(default_factory=list)
    """Links that lead nowhere or to an empty folder, as one to a drive that is offline does."""
    mounts: list[str] = field(default_factory=list)
    """Subfolders on which a drive is mounted."""

    @property
    def place(self) -> Path:
        """What was named."""
        return self.root / (self.only or "")

    def as_part_of(self, root: Path, subfolder: str) -> "Corpus":
        """The same files, seen from a root that has this one's as `subfolder`."""

        def below(path: str) -> str:
            return posixpath.normpath(f"{subfolder}/{path}")

        return Corpus(
            root,
            only=None if below(self.only or "") == "." else below(self.only or ""),
            files=list(map(below, self.files)),
            unsupported=list(map(below, self.unsupported)),
            unlisted={below(folder): cause for folder, cause in self.unlisted.items()},
            empty_links=list(map(below, self.empty_links)),
            mounts=list(map(below, self.mounts)),
        )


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
            if not (is_hidden(child) or is_second_way or target in visited or os.path.exists(target / output_marker)):
                visited.add(target)
                entered.append(child)
        # Windows' junctions are not links to `islink`.
        links = [folder / child for child in entered if (folder / child).resolve() != real / child]
        links += [folder / file for file in files if os.path.islink(os.path.join(name, file))]
        corpus.mounts += [
            (folder / one).relative_to(root).as_posix() for one in entered if os.path.ismount(folder / one)
        ]
        corpus.empty_links += [link.relative_to(root).as_posix() for link in links if holds_nothing(link)]
        folders[:] = entered
        for file in sorted(files):
            if not is_hidden(file) and real / file not in excluded:
                kind = corpus.files if is_corpus_file(Path(file)) else corpus.unsupported
                kind.append((folder / file).relative_to(root).as_posix())
    return corpus


def holds_nothing(path: Path) -> bool:
    try:
        return not os.path.isfile(path) and all(map(is_hidden, os.listdir(path)))
    except OSError:
        return True
