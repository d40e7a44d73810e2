"""Which documents the arguments of `remove` name."""

import os
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from kgbuild.core.errors import KgbuildError
from kgbuild.store.roots import RealPaths
from kgbuild.store.store import Store
from kgbuild.store.tables import DocumentKey, FileKey


def named_documents(names: Sequence[str], store: Store, folder: Path) -> set[DocumentKey]:
    """By a path, which need not exist any more; or else by a `root` or `doc` as the evidence gives it."""
    if not all(name.strip() for name in names):
        raise KgbuildError("An empty name names no document. Nothing was removed.")
    paths = {name: _readings_of(Path(name)) for name in names}
    by_path, by_name = _matches(set().union(*paths.values()), {Path(name).as_posix() for name in names}, store, folder)
    keys: set[DocumentKey] = set()
    for name in names:
        found = [key for path in paths[name] for key in by_path[path]]
        if not found:
            found = by_name[Path(name).as_posix()]
            if len({key.root for key in found}) > 1:
                raise KgbuildError(f"Several roots have a document '{name}'. Give its path. Nothing was removed.")
        if not found:
            raise KgbuildError(
                f"The store has no root or document '{name}'. `kgbuild status` lists its roots. Nothing was removed."
            )
        keys.update(found)
    return keys


def _readings_of(path: Path) -> set[str]:
    """With every link followed, with all but the last, and with none."""
    return {os.path.realpath(path), os.path.join(os.path.realpath(path.parent), path.name), os.path.abspath(path)}


def _matches(
    paths: set[str], names: set[str], store: Store, folder: Path
) -> tuple[dict[str, list[DocumentKey]], dict[str, list[DocumentKey]]]:
    """One pass over the store, however many there are."""
    by_path, by_name, real = defaultdict(list), defaultdict(list), RealPaths(folder)
    for root in store.roots():
        file, holding = None, set[str]()
        for key in store.documents(root):
            if key.file != file:
                file = key.file
                ways = {Path(real.of_folder(root, ""), file), Path(real.of(FileKey(root, file)))}
                holding = paths.intersection(str(path) for way in ways for path in (way, *way.parents))
            for path in holding | paths.intersection(f"{way}{key.doc.removeprefix(file)}" for way in ways):
                by_path[path].append(key)
            for name in names.intersection(key):
                by_name[name].append(key)
    return by_path, by_name
