"""Giving each file that a run names the one root under which it is stored."""

import posixpath
from collections.abc import Iterable, Sequence
from pathlib import Path

from kgbuild.core.errors import KgbuildError
from kgbuild.core.terminal import is_unicode
from kgbuild.documents.scan import Corpus, holds_nothing
from kgbuild.store.roots import RealPaths, move_file, path_in_corpus, root_name, stored_files
from kgbuild.store.store import Store
from kgbuild.store.tables import FileKey

_OFFLINE = "its drive seems to be offline; to drop its documents, delete it or use `kgbuild remove`"


def check_names(corpora: Iterable[Corpus], folder: Path) -> None:
    for corpus in corpora:
        if not is_unicode(root_name(corpus.root, folder)):
            raise KgbuildError(f"The name of the folder {corpus.root} is not valid UTF-8. Rename it.")


def under_stored_roots(corpora: Sequence[Corpus], store: Store, folder: Path) -> list[Corpus]:
    """A file or folder inside a root that was once named as a whole becomes a part of that root."""
    real, whole = RealPaths(folder), set(store.metadata.get("folders", []))
    subfolders = {FileKey(key.root, posixpath.dirname(key.file)) for key in stored_files(store.connection)}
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
                return corpus.as_part_of((folder / root).resolve(), below)
        return corpus

    return list(map(placed, corpora))


def take_over_files(corpora: Sequence[Corpus], store: Store, folder: Path) -> None:
    """What is stored under other roots and lies in these corpora moves to them. A file in two stays in the first."""
    real, roots = RealPaths(folder), [root_name(corpus.root, folder) for corpus in corpora]
    homes: dict[str, FileKey] = {}
    for root, corpus in zip(roots, corpora, strict=True):
        keys = (FileKey(root, file) for file in corpus.files)
        corpus.files = [key.file for key in keys if homes.setdefault(real.of(key), key) is key]
    folders = [(root, corpus) for root, corpus in zip(roots, corpora, strict=True) if corpus.place.is_dir()]

    def home_of_deleted(key: FileKey) -> FileKey:
        for root, corpus in folders:
            if root != key.root and (file := path_in_corpus(Path(real.of(key)), corpus.place)):
                return FileKey(root, posixpath.join(corpus.only or "", file))
        return key

    with store.connection:
        for key in stored_files(store.connection):
            if (home := homes.get(real.of(key)) or home_of_deleted(key)) != key:
                move_file(store.connection, key, home)
    whole = {root for root, corpus in folders if corpus.only is None}
    store.metadata.set("folders", sorted(whole | set(store.metadata.get("folders", [])) & set(store.roots())))


def note_offline_drives(corpora: Sequence[Corpus], store: Store, folder: Path) -> None:
    """A link to nothing, or a mount point that lost its drive, is unreadable and not empty if documents lay in it."""
    mounts, files = {FileKey(*key) for key in store.metadata.get("mounts", [])}, None
    for corpus in corpora:
        root = root_name(corpus.root, folder)
        were_mounts = {key.file for key in mounts if key.root == root} - set(corpus.mounts)
        unmounted = [
            path
            for path in sorted(were_mounts)
            if (place := corpus.root / path).is_relative_to(corpus.place) and place.is_dir() and holds_nothing(place)
        ]
        for path in (*corpus.empty_links, *unmounted):
            files = files or stored_files(store.connection)
            if any(key.root == root and key.file.startswith(f"{path}/") for key in files):
                corpus.unlisted[path] = _OFFLINE
        mounts |= {FileKey(root, path) for path in corpus.mounts}
    store.metadata.set("mounts", sorted(mounts))
