"""What a scan's pixels show without OCR: its tilt, its ink and its ruled lines."""

import cv2
import numpy as np
import pypdfium2 as pdfium
from numpy.typing import NDArray

from kgbuild.documents.readers.pdf.ocr.engine import LONGEST_SIDE, Picture
from kgbuild.documents.readers.pdf.page import Box

Ink = NDArray[np.bool_]

_PIXELS_A_POINT = 2.5
_MOST_TILT = 5.0
"""In degrees."""


def render(source: pdfium.PdfPage) -> Picture:
    """A phone's photograph makes a page of any size, so only small pages keep their scale."""
    longest = max(source.get_size())
    scale = min(max(longest * _PIXELS_A_POINT, LONGEST_SIDE / 2), LONGEST_SIDE - 1) / longest
    grey = source.render(scale=scale, grayscale=True).to_numpy()
    return np.array(grey.reshape(grey.shape[:2]), dtype=np.uint8)


def ink_of(picture: Picture) -> Ink:
    """Against the paper around it, which may be shaded or unevenly lit."""
    paper = cv2.morphologyEx(picture, cv2.MORPH_CLOSE, np.ones((25, 25), np.uint8))
    return np.asarray(picture < 0.68 * paper.astype(np.float32))


def straightened(picture: Picture) -> Picture:
    """Turned so that the most ink falls into the fewest rows."""
    rows, columns = (axis[::5] for axis in np.nonzero(ink_of(picture)))
    if not len(rows):
        return picture

    def sharpness(degrees: float) -> float:
        heights = rows - columns * np.tan(np.radians(degrees))
        return float(np.square(np.bincount(((heights - heights.min()) / 2).astype(int)).astype(float)).sum())

    tilt = max(sorted(np.arange(-_MOST_TILT, _MOST_TILT, 0.1).round(1).tolist(), key=abs), key=sharpness)
    if not tilt:
        return picture
    height, width = picture.shape
    turn = cv2.getRotationMatrix2D((width / 2, height / 2), tilt, 1)
    turned = cv2.warpAffine(picture, turn, (width, height), flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)
    return np.asarray(turned, dtype=np.uint8)


def straight_lines(ink: Ink, shortest: int, is_horizontal: bool) -> tuple[list[Box], Ink]:
    """The ruled lines of one direction, and their ink."""
    along, across = ((1, shortest), (2, 1)) if is_horizontal else ((shortest, 1), (1, 2))
    thickened = cv2.dilate(ink.astype(np.uint8), np.ones(across, np.uint8))
    mask = cv2.morphologyEx(thickened, cv2.MORPH_OPEN, np.ones(along, np.uint8))
    _, _, statistics, _ = cv2.connectedComponentsWithStats(mask)
    boxes = [Box(x, y, x + width, y + height) for x, y, width, height, _ in statistics[1:].tolist()]
    thin = [box for box in boxes if min(box.width, box.height) < shortest / 4]
    return thin, np.asarray(cv2.dilate(mask, np.ones((3, 3), np.uint8)) > 0)
