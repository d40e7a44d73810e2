"""Other processes for the Python on either side of the network, which one interpreter would hold to one core.

The model stays here. A worker turns a batch into a question, waits for the answer, and turns that into findings.
"""

import multiprocessing
import signal
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, suppress
from itertools import chain
from multiprocessing.connection import Connection
from queue import SimpleQueue

from kgbuild.core.batching import batches_of
from kgbuild.core.errors import KgbuildError
from kgbuild.documents.excerpts import OutlinedText
from kgbuild.extraction.extractor import Extractor
from kgbuild.extraction.findings import Analysis
from kgbuild.extraction.one_step import OneStep
from kgbuild.model.interface import Reader
from kgbuild.nn.threads import n_cores

# Less text than this is done before the workers have started.
LEAST_CHARS = 100_000
_MOST_WORKERS = 8


def n_workers_for(device: str) -> int:
    """On a CPU the network needs nearly all the cores itself. A GPU needs one, and so do the files and the store."""
    cores = n_cores()
    wanted = cores - 2 if device == "cuda" else cores // 4
    return min(wanted, _MOST_WORKERS) if wanted >= 2 else 0


def analyse_with_workers(extractor: Extractor, n_workers: int, texts: Iterable[OutlinedText]) -> Iterator[Analysis]:
    """What `extractor.analyse` gives."""
    reader, one_step, rest = extractor.model.reader, extractor.one_step(), iter(texts)
    if not (n_workers and reader and one_step):
        yield from extractor.analyse(rest)
        return
    opening = next(batches_of(rest, lambda source: len(source.text), LEAST_CHARS), [])
    if sum(len(source.text) for source in opening) < LEAST_CHARS:
        yield from extractor.analyse(opening)
        return
    with ExitStack() as stack:
        idle = SimpleQueue[Connection]()
        for connection in [_started(stack) for _ in range(n_workers)]:
            with suppress(ConnectionError):  # Its first batch will tell.
                connection.send(one_step)
            idle.put(connection)
        threads = ThreadPoolExecutor(n_workers, "kgbuild-worker")
        stack.callback(threads.shutdown, cancel_futures=True)
        waiting = deque[Future[list[Analysis]]]()
        for batch in extractor.batches(chain(opening, rest)):
            waiting.append(threads.submit(_analysed, idle, reader, batch))
            if len(waiting) > 2 * n_workers:
                yield from waiting.popleft().result()
        while waiting:
            yield from waiting.popleft().result()


def _started(stack: ExitStack) -> Connection:
    # Not forked: neither CUDA nor running threads survive that.
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_work, args=(theirs,), daemon=True)
    process.start()
    theirs.close()
    stack.callback(process.join)
    return stack.enter_context(ours)


def _analysed(idle: SimpleQueue[Connection], reader: Reader, batch: Sequence[OutlinedText]) -> list[Analysis]:
    connection = idle.get()
    try:
        connection.send(batch)
        question = connection.recv()
        connection.send(question and reader.read(question).result())
        analyses: list[Analysis] = connection.recv()
    except (EOFError, ConnectionError) as error:
        raise KgbuildError(
            "A worker process has ended, perhaps for lack of memory. What was finished is kept: run the command again."
        ) from error
    finally:
        idle.put(connection)
    return analyses


def _work(connection: Connection) -> None:
    """Ends when the connection does, even if the run was killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(EOFError, ConnectionError):
        one_step: OneStep = connection.recv()
        while True:
            asked = one_step.ask(connection.recv())
            connection.send(asked.question)
            connection.send(one_step.finish(asked, connection.recv()))
