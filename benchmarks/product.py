"""A whole `kgbuild run`, from the files to the output folder, with start-up timed apart."""

import gc
import io
import time
from collections.abc import Callable
from contextlib import redirect_stderr
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple
from unittest.mock import patch


class Times(NamedTuple):
    to_store: float
    """Seconds until the last statement is stored."""
    with_exports: float
    """And until the default exports are written."""


class Product:
    def __init__(self, model: str, device: str) -> None:
        started = time.perf_counter()
        from kgbuild.cli import RECORDS_BETWEEN_COLLECTIONS
        from kgbuild.components.loading import shared_model
        from kgbuild.extraction.pipeline import load_pipeline
        from kgbuild.runs import commands, inference, ingest  # noqa: F401

        gc.set_threshold(RECORDS_BETWEEN_COLLECTIONS)
        self.pipeline, self._device = load_pipeline(model=model), device
        self.model = shared_model(self.pipeline.model, device)
        self.start_up = time.perf_counter() - started

    def run(self, corpus: Path, clock: Callable[[], float] = time.perf_counter) -> tuple[Times, dict[str, Any]]:
        """With the summary."""
        from kgbuild.documents.readers.rows import Fields
        from kgbuild.exports.targets import Target
        from kgbuild.runs import commands
        from kgbuild.runs.choices import Request
        from kgbuild.runs.engine import Engine
        from kgbuild.runs.publish import Destinations
        from kgbuild.store.options import Options

        options = Request(Options(model=self.pipeline.model)), Fields(), Engine(self._device)
        publish, marks = Destinations.publish, [clock()]

        def marked(*arguments: Any, **keywords: Any) -> dict[str, Any]:
            marks.append(clock())
            return publish(*arguments, **keywords)

        with TemporaryDirectory() as out, redirect_stderr(io.StringIO()), patch.object(Destinations, "publish", marked):
            summary = commands.run([corpus], Path(out), *options, Destinations([Target.NETWORKX]))
            return Times(marks[1] - marks[0], clock() - marks[0]), summary
