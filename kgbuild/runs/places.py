"""Giving each file that a run names the one root under which it is stored."""

import posixpath
from collections.abc import Sequence
from pathlib import Path

from kgbuild.documents.scan import Corpus, holds_nothing
from kgbuild.store.roots import RealPaths, move_file, path_in_corpus, root_name, stored_files
from kgbuild.store.store import Store
from kgbuild.store.tables import FileKey

_OFFLINE = "its drive seems to be offline; to drop its documents, delete it or use `kgbuild remove`"


def place_corpora(corpora: Sequence[Corpus], store: Store, folder: Path) -> list[tuple[str, Corpus]]:
    """Each corpus with the name of its root in the store, whose own files and roots are brought in step."""
    real, whole = RealPaths(folder), set(store.metadata.get("folders", []))
    files = list(stored_files(store.connection))
    placed = [(root_name(corpus.root, folder), corpus) for corpus in _under_stored_roots(corpora, files, whole, real)]
    with store.connection:
        moves = _new_homes(placed, files, real)
        for old, new in moves.items():
            move_file(store.connection, old, new)
    named_whole = {root for root, corpus in placed if corpus.only is None}
    store.metadata.set("folders", sorted(named_whole | whole & set(store.roots())))
    _note_offline_drives(placed, [moves.get(key, key) for key in files], store)
    return placed


def _under_stored_roots(
    corpora: Sequence[Corpus], files: list[FileKey], whole: set[str], real: RealPaths
) -> list[Corpus]:
    """A file or folder inside a root that was once named as a whole becomes a part of that root."""
    subfolders = {FileKey(key.root, posixpath.dirname(key.file)) for key in files}
    # Every stored folder by its real path, which lies elsewhere if a link leads to it.
    known: dict[Path, FileKey] = {}
    for root, subfolder in sorted(subfolders, key=lambda key: (len(real.of_folder(key.root, "")), key)):
        for path in (Path(subfolder), *Path(subfolder).parents) if root in whole else ():
            known.setdefault(Path(real.of_folder(root, path.as_posix())), FileKey(root, path.as_posix()))

    def placed(corpus: Corpus) -> Corpus:
        for outer in (*reversed(corpus.root.parents), corpus.root):
            if outer in known and path_in_corpus(corpus.place, outer):
                root, subfolder = known[outer]
                below = f"{subfolder}/{corpus.root.relative_to(outer).as_posix()}"
                return corpus.as_part_of(Path(real.of_folder(root, "")), below)
        return corpus

    return list(map(placed, corpora))


def _new_homes(placed: list[tuple[str, Corpus]], files: list[FileKey], real: RealPaths) -> dict[FileKey, FileKey]:
    """What is stored under other roots and lies in these corpora moves to them. A file in two stays in the first."""
    homes: dict[str, FileKey] = {}
    for root, corpus in placed:
        keys = (FileKey(root, file) for file in corpus.files)
        corpus.files = [key.file for key in keys if homes.setdefault(real.of(key), key) is key]
    folders = [(root, corpus) for root, corpus in placed if corpus.place.is_dir()]

    def home_of_deleted(key: FileKey) -> FileKey:
        for root, corpus in folders:
            if root != key.root and (file := path_in_corpus(Path(real.of(key)), corpus.place)):
                return FileKey(root, posixpath.join(corpus.only or "", file))
        return key

    return {key: home for key in files if (home := homes.get(real.of(key)) or home_of_deleted(key)) != key}


def _note_offline_drives(placed: list[tuple[str, Corpus]], files: list[FileKey], store: Store) -> None:
    """A link to nothing, or a mount point that lost its drive, is unreadable and not empty if documents lay in it."""
    mounts = {FileKey(*key) for key in store.metadata.get("mounts", [])}
    for root, corpus in placed:
        were_mounts = {key.file for key in mounts if key.root == root} - set(corpus.mounts)
        unmounted = [
            path
            for path in sorted(were_mounts)
            if (place := corpus.root / path).is_relative_to(corpus.place) and place.is_dir() and holds_nothing(place)
        ]
        for path in (*corpus.empty_links, *unmounted):
            if any(key.root == root and key.file.startswith(f"{path}/") for key in files):
                corpus.unlisted[path] = _OFFLINE
        mounts |= {FileKey(root, path) for path in corpus.mounts}
    store.metadata.set("mounts", sorted(mounts))
