"""What a store of format 1 needs besides new tables. It kept no options, and could hold one file twice."""

import json
import sqlite3
from collections import Counter
from pathlib import Path
from typing import Any

from kgbuild.core.errors import KgbuildError
from kgbuild.store.metadata import Metadata
from kgbuild.store.options import saved_path
from kgbuild.store.roots import RealPaths, move_file, path_in_corpus, stored_files
from kgbuild.store.tables import SPELLINGS, FileKey
from kgbuild.text.name_keys import name_key
from kgbuild.text.spelling import identity

# What kgbuild 0.2.0 used when it was given no options.
_DEFAULT_MIN_SCORES = {"medical": 0.45, "medical-base": 0.6}
_DEFAULT_PIPELINE = {
    "segmenter": "char",
    "passage_chars": 300,
    "min_entity_score": 0.2,
    "max_pairs": 4000,
    "cues": "ccd87b76b5eecf25b30054663c7471ba5c58309beef88e7bd7e45a0be4aa91a5",
    "schema": None,
}
_EXTRACTORS = """
    SELECT description FROM documents JOIN readings ON reading = id JOIN extractors ON extractor = extractors.digest
    GROUP BY extractor ORDER BY max(id) DESC
"""


def recover_options(db: sqlite3.Connection, folder: Path) -> None:
    """The model and the score can be told. Of the files, only that there was one."""
    if (view := Metadata(db).get("view")) is None:
        return
    used = [json.loads(description) for (description,) in db.execute(_EXTRACTORS)]
    model = used[0].get("model_name", "medical") if used else "medical"
    default_score = _default_score(model)
    options: dict[str, Any] = {} if view["min_score"] == default_score else {"min_score": view["min_score"]}
    if model != "medical":
        options["model"] = model if model in _DEFAULT_MIN_SCORES else saved_path(Path(model), folder)
    was_given = {
        "aliases": bool(view["aliases"]),
        "terms": any("terms" in description for description in used),
        "pipeline": any(one.get(key, value) != value for one in used for key, value in _DEFAULT_PIPELINE.items()),
    }
    Metadata(db).update(
        options=options,
        default_options={"min_score": view["min_score"] if default_score is None else default_score},
        unrecorded_options=[name for name, given in was_given.items() if given],
    )


def rekey_aliases(db: sqlite3.Connection) -> None:
    """Format 1 listed them by `identity`, which has lost the letter case that a key may need."""
    if (view := Metadata(db).get("view")) is None or not view["aliases"]:
        return
    old = view["aliases"]
    spellings = [*old, *old.values(), *(one for (one,) in db.execute(SPELLINGS) if identity(one) in old)]
    new = {name_key(one): old[identity(one)] for one in spellings if identity(one) in old}
    # Two names of the table may have one key now.
    Metadata(db).set("view", view | {"aliases": {key: new.get(name_key(name), name) for key, name in new.items()}})


def _default_score(model: str) -> float | None:
    from kgbuild.model.manifest import read_manifest

    try:
        return _DEFAULT_MIN_SCORES.get(model) or read_manifest(Path(model)).thresholds.graph
    except KgbuildError:
        return None


def merge_copies(db: sqlite3.Connection, folder: Path) -> None:
    """Each file goes to the outermost root that was named as a folder and holds it."""
    files, real = stored_files(db), RealPaths(folder)
    # A root with one file directly in it may be only the folder of a file that was named.
    n_files = Counter(key.root for key in files)
    folders = {key.root for key in files if "/" in key.file or n_files[key.root] > 1}
    places = {root: Path(real.of_folder(root, "")) for root in n_files}
    outermost_first = sorted(places, key=lambda root: (root not in folders, len(places[root].parts), root))
    outer_roots = {
        root: [outer for outer in outermost_first if outer in folders and places[outer] in place.parents]
        for root, place in places.items()
    }
    rank = {root: number for number, root in enumerate(outermost_first)}
    homes: dict[str, FileKey] = {}
    for key in sorted(files, key=lambda key: rank[key.root]):
        seen = ((outer, path_in_corpus(places[key.root] / key.file, places[outer])) for outer in outer_roots[key.root])
        home = homes.setdefault(real.of(key), next((FileKey(outer, file) for outer, file in seen if file), key))
        if home != key:
            move_file(db, key, home)
    Metadata(db).set("folders", sorted(folders))
