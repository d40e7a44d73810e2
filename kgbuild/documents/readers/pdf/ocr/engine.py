"""RapidOCR, with the models in its wheel."""

import os
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from kgbuild.core.errors import UnreadableFile
from kgbuild.documents.readers.pdf.ocr.extra import INSTALL
from kgbuild.documents.readers.pdf.page import Box

# Otherwise ONNX Runtime reports to its makers as soon as it is loaded.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

import rapidocr

Picture = NDArray[np.uint8]
"""Grey, with a row for each line of pixels."""

LONGEST_SIDE = 2400
"""In pixels."""


class Sighting(NamedTuple):
    """A line of text in a picture. Lengths are in pixels."""

    text: str
    box: Box
    centres: list[float]
    """Of each character but the blanks, from the left."""
    score: float


def find_lines(picture: Picture) -> list[Sighting]:
    result = _engine()(picture, use_det=True, return_word_box=True, return_single_char_box=True)
    if getattr(result, "txts", None) is None or getattr(result, "boxes", None) is None:
        return []
    sightings = []
    placed = iter(result.word_results)
    for corners, text, score in zip(result.boxes, result.txts, result.scores, strict=True):
        box = Box(*corners.min(axis=0).tolist(), *corners.max(axis=0).tolist())
        characters, n_visible = next(placed, ()), len("".join(text.split()))
        if len(characters) == n_visible and all(isinstance(character, tuple) for character in characters):
            centres = sorted(float(np.mean([x for x, _ in outline])) for _, _, outline in characters)
        else:
            centres = [box.left + (index + 0.5) * box.width / n_visible for index in range(n_visible)]
        sightings.append(Sighting(text.strip(), box, centres, score))
    return sightings


def read_line(picture: Picture) -> tuple[str, float]:
    """The text and score of a picture of a few characters."""
    result = _engine()(picture, use_det=False, return_word_box=False, return_single_char_box=False)
    return (result.txts[0], result.scores[0]) if getattr(result, "txts", None) else ("", 0.0)


@cache
def _engine() -> Any:
    """Given the paths of its models, RapidOCR downloads nothing."""
    paths = {}
    for task in ("Det", "Rec"):
        found = sorted((Path(rapidocr.__file__).parent / "models").glob(f"*_{task.lower()}_*.onnx"))
        if not found:
            raise UnreadableFile(f"it needs OCR, and RapidOCR's models are missing; {INSTALL} again")
        paths[f"{task}.model_path"] = str(found[-1])
    options = {"use_cls": False, "log_level": "critical", "max_side_len": LONGEST_SIDE}
    return rapidocr.RapidOCR(params=paths | {f"Global.{name}": value for name, value in options.items()})
