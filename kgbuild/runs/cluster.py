"""Excerpts through a pool of Ray Data workers. The files and the store stay with the process that was started."""

import logging
import pickle
import socket
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from itertools import islice
from typing import Any

import ray

from kgbuild.components.loading import load_extractor
from kgbuild.core.batching import batches_of
from kgbuild.core.errors import KgbuildError
from kgbuild.core.terminal import say
from kgbuild.documents.excerpts import OutlinedText
from kgbuild.extraction.extractor import Extractor
from kgbuild.extraction.findings import Analysis
from kgbuild.extraction.pipeline import Pipeline
from kgbuild.model.manifest import is_spacy_pipeline, locate_model
from kgbuild.runs.inference import Analyser

PARCEL_CHARS = {"cpu": 8_000, "cuda": 200_000}
_PARCEL_TASKS = 2_000
# Ray Data takes no stream, so the work goes in rounds: long against loading a model, and bounded in memory.
_ROUND_PARCELS_A_WORKER, _MOST_ROUND_CHARS = 100, 30_000_000
_CONNECT_SECONDS = 10


class _Worker:
    def __init__(self, pipeline: Pipeline, description: dict[str, Any], device: str) -> None:
        self._pipeline, self._description, self._device = pipeline, description, device

    @cached_property
    def _extractor(self) -> Extractor:
        own = self._pipeline.describe()
        if different := [name for name, value in self._description.items() if own.get(name) != value]:
            raise KgbuildError(f"its {different[0]} is not the same as here.")
        return load_extractor(self._pipeline, self._device, self._pipeline.manifest.thresholds.floor)

    def __call__(self, row: dict[str, bytes]) -> dict[str, bytes]:
        """The answer is a list of analyses, or what keeps this worker from working."""
        try:
            answer: list[Analysis] | str = list(self._extractor.analyse(pickle.loads(row["parcel"])))
        except (KgbuildError, OSError) as error:
            answer = f"The Ray worker on {socket.gethostname()} cannot run the pipeline: {error}"
        return {"answer": pickle.dumps(answer)}


@contextmanager
def joined(address: str, pipeline: Pipeline, device: str) -> Iterator[Analyser]:
    _connect(address)
    try:
        n_gpus, n_cpus = (int(ray.cluster_resources().get(name, 0)) for name in ("GPU", "CPU"))
        kind = worker_kind(pipeline, device, n_gpus)
        n_workers, resource = (n_gpus, "GPU") if kind == "cuda" else (n_cpus, "CPU")
        if not n_workers:
            raise KgbuildError(f"The Ray cluster at {address} has no {resource}.")
        say(f"Ray at {address}: up to {n_workers} workers, with one {resource} each")
        yield lambda tasks: _analyse(tasks, pipeline, kind, device if kind == "cuda" else "cpu", n_workers)
    except (ray.exceptions.RayError, ConnectionError) as error:
        cause = str(error).strip().splitlines()[-1][:300]
        raise KgbuildError(
            f"The Ray cluster failed: {cause} Every node needs this kgbuild installed. What was finished is kept."
        ) from error
    finally:
        ray.shutdown()


def worker_kind(pipeline: Pipeline, device: str, n_gpus: int) -> str:
    """As in a local run, a model that `spacy train` wrote takes a GPU only when told to, since it needs CuPy there."""
    if device != "auto":
        return device
    return "cuda" if n_gpus and not is_spacy_pipeline(locate_model(pipeline.model)) else "cpu"


def _connect(address: str) -> None:
    """Given anything but a running cluster's address, Ray would start a cluster, or try for minutes."""
    host, _, port = address.rpartition(":")
    if address != "auto" and not (host and port.isdecimal() and int(port) < 2**16 and "/" not in host):
        raise KgbuildError(f"--ray takes HOST:PORT of a running cluster's head, or auto; not '{address}'.")
    try:
        if address != "auto":
            socket.create_connection((host.strip("[]"), int(port)), _CONNECT_SECONDS).close()
        ray.init(address, logging_level=logging.ERROR, log_to_driver=False)
    except (OSError, RuntimeError, ValueError) as error:
        raise KgbuildError(
            f"Cannot join the Ray cluster at {address}: {' '.join(str(error).split())[:200]}. "
            "Start it with `ray start`, and run kgbuild on one of its nodes."
        ) from error
    logging.getLogger("ray.data").setLevel(logging.CRITICAL)
    context = ray.data.DataContext.get_current()
    context.execution_options.preserve_order = True
    context.enable_progress_bars = context.print_on_execution_start = False


def _analyse(
    tasks: Iterable[OutlinedText], pipeline: Pipeline, kind: str, device: str, n_workers: int
) -> Iterator[Analysis]:
    """Each worker reserves a device of this `kind`. With the `device` auto, it passes over a GPU that it cannot use."""
    parcels = batches_of(tasks, lambda task: len(task.text), PARCEL_CHARS[kind], _PARCEL_TASKS)
    n_parcels = min(n_workers * _ROUND_PARCELS_A_WORKER, _MOST_ROUND_CHARS // PARCEL_CHARS[kind])
    while rows := [{"parcel": pickle.dumps(parcel)} for parcel in islice(parcels, n_parcels)]:
        size = min(n_workers, len(rows))
        answers = ray.data.from_items(rows, override_num_blocks=len(rows)).map(
            _Worker,
            fn_constructor_args=(pipeline, pipeline.describe(), device),
            compute=ray.data.ActorPoolStrategy(min_size=1, initial_size=size, max_size=size),
            num_cpus=int(kind == "cpu"),
            num_gpus=int(kind == "cuda"),
        )
        for row in answers.iter_rows():
            if isinstance(answer := pickle.loads(row["answer"]), str):
                raise KgbuildError(f"{answer} Every node needs this kgbuild, and your own files at the same paths.")
            yield from answer
