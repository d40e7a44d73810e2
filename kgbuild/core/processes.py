"""A pool of worker processes, which end with their command."""

import signal
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager

from loky import BrokenProcessPool, ProcessPoolExecutor

from kgbuild.core.errors import KgbuildError

# So that workers end even if the command was killed. While it lives, they are started again as needed.
_IDLE_SECONDS = 20


@contextmanager
def worker_pool(n_workers: int, *, kill_on_exit: bool = False) -> Iterator[Executor]:
    """On exit it waits for the work that has begun, unless `kill_on_exit`."""
    # Ctrl-C reaches every process, and the command itself answers it.
    pool = ProcessPoolExecutor(
        n_workers, timeout=_IDLE_SECONDS, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN)
    )
    try:
        yield pool
    except BrokenProcessPool as error:
        raise KgbuildError(
            "A worker process has ended, perhaps for lack of memory. What was finished is kept: run the command again."
        ) from error
    finally:
        pool.shutdown(kill_workers=kill_on_exit)
