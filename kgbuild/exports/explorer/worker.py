"""A large graph's page takes as long as its other files together, so another process makes it meanwhile."""

import gc
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

from loky import BrokenProcessPool, ProcessPoolExecutor

from kgbuild.core.errors import KgbuildError
from kgbuild.exports.explorer.page import write_explorer
from kgbuild.graph.projection import Graph
from kgbuild.store.store import read_store

# So that the worker ends even if the command was killed.
_IDLE_SECONDS = 5


@contextmanager
def page_in_the_making(folder: Path) -> Iterator[Callable[[BinaryIO], object]]:
    """Of the store's own view. Gives a writer, which waits for the page."""
    worker = ProcessPoolExecutor(
        1, timeout=_IDLE_SECONDS, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN)
    )
    try:
        page = worker.submit(_page, folder.absolute())
        yield lambda file: file.write(page.result())
    except BrokenProcessPool as error:
        raise KgbuildError(
            "The process that made the explorer has ended, perhaps for lack of memory. Run the command again."
        ) from error
    finally:
        worker.shutdown(kill_workers=True)


def _page(folder: Path) -> bytes:
    gc.disable()  # The page makes millions of small records, and no cycles.
    with read_store(folder) as store:
        write_explorer(Graph(store, store.view()), page := BytesIO())
    return page.getvalue()
