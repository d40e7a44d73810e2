"""What the command line says, for every recipe of one run."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Request:
    data: Path = Path()
    """The folder that a recipe's file names are in."""
    device: str = "auto"
    corpus: Sequence[Path] = ()
    encoding: str | None = None
