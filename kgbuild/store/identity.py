"""Telling a copy of an output folder from the original, so that the copy cannot pass for it in Neo4j."""

import uuid
from pathlib import Path

from kgbuild.store.store import Store
from kgbuild.store.tables import STORE


def renew_id_if_copied(store: Store, folder: Path) -> None:
    """A folder that was moved keeps its inode, and one that was restored in place keeps its path. A copy, neither."""
    here = {"path": str(folder.resolve()), "inode": (folder / STORE).stat().st_ino}
    before = store.metadata.get("location", here)
    # Some file systems give every file the inode 0.
    if before["path"] != here["path"] and (before["inode"] != here["inode"] or not here["inode"]):
        store.metadata.set("copied_from", {"path": before["path"], "id": store.id})
        store.metadata.set("id", str(uuid.uuid4()))
    if store.metadata.get("location") != here:
        store.metadata.set("location", here)
