"""Other processes for the decoder, which one interpreter would hold to one core. The model stays here."""

from collections.abc import Iterable, Iterator
from itertools import chain

from kgbuild.core.batching import batches_of, map_ahead
from kgbuild.core.processes import worker_pool
from kgbuild.documents.excerpts import OutlinedText
from kgbuild.extraction.extractor import Extractor
from kgbuild.extraction.findings import Analysis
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
    rest = iter(texts)
    opening = next(batches_of(rest, lambda source: len(source.text), LEAST_CHARS), []) if n_workers else []
    if sum(len(source.text) for source in opening) < LEAST_CHARS:
        yield from extractor.analyse(chain(opening, rest))
        return
    batches = extractor.scored(chain(opening, rest))
    with worker_pool(n_workers) as workers:
        yield from chain.from_iterable(map_ahead(extractor.decoder.analyses, batches, workers, n_workers))
