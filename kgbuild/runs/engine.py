"""Where a run's inference happens: in this process, or on a Ray cluster."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from importlib.util import find_spec
from typing import TYPE_CHECKING

from kgbuild.core.errors import KgbuildError
from kgbuild.extraction.pipeline import Pipeline

if TYPE_CHECKING:
    from kgbuild.runs.inference import Analyser


@dataclass(frozen=True)
class Engine:
    """Its imports are heavy, and a run with nothing new needs none of them."""

    device: str
    ray_address: str | None = None

    def check(self) -> None:
        if self.ray_address is not None:
            if not find_spec("ray"):
                raise KgbuildError("--ray needs Ray Data. In kgbuild's folder, run: pip install '.[ray]'")
        elif self.device == "cuda":
            from kgbuild.model.devices import device_kind

            device_kind(self.device)

    @contextmanager
    def started(self, pipeline: Pipeline) -> Iterator["Analyser"]:
        if self.ray_address is None:
            from kgbuild.components.loading import load_extractor
            from kgbuild.runs.workers import analyse_with_workers, n_workers_for

            extractor = load_extractor(pipeline, self.device, pipeline.manifest.thresholds.floor)
            yield partial(analyse_with_workers, extractor, n_workers_for(extractor.model.device))
        else:
            from kgbuild.runs.cluster import joined

            with joined(self.ray_address, pipeline, self.device) as analyse:
                yield analyse
