"""A large graph's page takes as long as its other files together, so another process makes it meanwhile."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

from kgbuild.core.processes import worker_pool
from kgbuild.exports.explorer.page import write_explorer
from kgbuild.graph.projection import Graph
from kgbuild.store.store import read_store


@contextmanager
def page_in_the_making(folder: Path) -> Iterator[Callable[[BinaryIO], object]]:
    """Of the store's own view. Gives a writer, which waits for the page."""
    with worker_pool(1, kill_on_exit=True) as worker:
        page = worker.submit(_page, folder.absolute())
        yield lambda file: file.write(page.result())


def _page(folder: Path) -> bytes:
    gc.disable()  # The page makes millions of small records, and no cycles.
    with read_store(folder) as store:
        write_explorer(Graph(store, store.view()), page := BytesIO())
    return page.getvalue()
