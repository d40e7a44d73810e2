"""A whole `kgbuild run`, from the files to the output folder, with start-up timed apart."""

import io
import time
from contextlib import redirect_stderr
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any


class Product:
    def __init__(self, model: str, device: str) -> None:
        started = time.perf_counter()
        from kgbuild.components.loading import shared_model
        from kgbuild.extraction.pipeline import load_pipeline
        from kgbuild.runs import commands, inference  # noqa: F401

        self.pipeline, self._device = load_pipeline(model=model), device
        self.model = shared_model(self.pipeline.model, device)
        self.start_up = time.perf_counter() - started

    def run(self, corpus: Path) -> tuple[float, dict[str, Any]]:
        """The seconds, and the summary."""
        from kgbuild.documents.rows import Fields
        from kgbuild.exports.targets import Target
        from kgbuild.runs import commands
        from kgbuild.runs.choices import Request
        from kgbuild.runs.engine import Engine
        from kgbuild.runs.publish import Destinations
        from kgbuild.store.options import Options

        options = Request(Options(model=self.pipeline.model)), Fields(), Engine(self._device)
        with TemporaryDirectory() as out, redirect_stderr(io.StringIO()):
            started = time.perf_counter()
            summary = commands.run([corpus], Path(out), *options, Destinations([Target.NETWORKX]))
            return time.perf_counter() - started, summary
