"""A small typesetter, for the PDF files that the tests make. Places are in points from the top left of an A4 page."""

import io
from pathlib import Path

import pypdfium2 as pdfium
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from tests.helpers import lacking

WIDTH, HEIGHT = 595, 842
FONT_FILE = Path("/usr/share/fonts/truetype/wqy/wqy-microhei.ttc")
FILLER = "这一句话只是用来占满版面的，它不讲任何疾病，也不讲任何药物。"


class Pdf:
    def __init__(self, embedded=False, size=(WIDTH, HEIGHT)):
        """A file that is to be printed, or to have its character map changed, needs an embedded font."""
        if embedded and not FONT_FILE.exists():
            lacking("the font WenQuanYi Micro Hei (Debian's fonts-wqy-microhei) is not installed")
        self.font = "Embedded" if embedded else "STSong-Light"
        if self.font not in pdfmetrics.getRegisteredFontNames():
            pdfmetrics.registerFont(TTFont(self.font, FONT_FILE) if embedded else UnicodeCIDFont(self.font))
        self._file, self.height = io.BytesIO(), size[1]
        self.canvas = Canvas(self._file, pagesize=size, pageCompression=0)

    def text(self, x, y, text, size=10, bold=False, spacing=0, mode=0):
        """Returns where it ends."""
        pen = self.canvas.beginText(x, self.height - y)
        pen.setFont(self.font, size)
        pen.setCharSpace(spacing)
        pen.setTextRenderMode(2 if bold else mode)
        pen.textOut(text)
        self.canvas.saveState()
        self.canvas.setLineWidth(0.2)
        self.canvas.drawText(pen)
        self.canvas.restoreState()
        return x + pdfmetrics.stringWidth(text, self.font, size) + spacing * len(text)

    def lines(self, x, y, lines, size=10):
        """Returns the place of the next line. Leading blanks indent a line."""
        for line in lines:
            self.text(x + size * (len(line) - len(line.lstrip())), y, line.lstrip(), size)
            y += 1.5 * size
        return y

    def rule(self, left, right, y):
        self.canvas.line(left, self.height - y, right, self.height - y)

    def wall(self, x, top, bottom):
        self.canvas.line(x, self.height - top, x, self.height - bottom)

    def frame(self, left, top, right, bottom):
        self.canvas.rect(left, self.height - bottom, right - left, bottom - top)

    def table(self, edges, y, rows, style="three rules", centred=False, by_line=False, size=9):
        """Cells wrap at their edges. Returns the table's bottom."""
        if style != "bare":
            self.rule(edges[0], edges[-1], y)
        top = y
        for index, row in enumerate(rows):
            cells = [wrap(text, int((edges[n + 1] - edges[n] - 10) / size), 0) for n, text in enumerate(row)]
            n_lines = max(map(len, cells))
            placed = [
                (y + 1.4 * size * (1 + number + (n_lines - len(cell)) / 2 * centred), x + 5, line)
                for x, cell in zip(edges, cells, strict=False)
                for number, line in enumerate(cell)
            ]
            for baseline, x, line in sorted(placed) if by_line else placed:
                self.text(x, baseline, line, size)
            y += 1.4 * size * n_lines + (5 if style == "grid" or index in (0, len(rows) - 1) else 0)
            if style == "grid" or (style == "three rules" and index in (0, len(rows) - 1)):
                self.rule(edges[0], edges[-1], y)
        for x in edges if style == "grid" else ():
            self.wall(x, top, y)
        return y

    def picture(self, image, box=(0, 0, WIDTH, HEIGHT)):
        left, top, right, bottom = box
        self.canvas.drawImage(ImageReader(image), left, self.height - bottom, right - left, bottom - top)

    def new_page(self):
        self.canvas.showPage()

    def saved(self, codes=None):
        """`codes` gives characters another code in the embedded font's map to Unicode."""
        self.canvas.save()
        data = self._file.getvalue()
        for character, code in (codes or {}).items():
            data = data.replace(f"> <{ord(character):04X}>".encode(), f"> <{code:04X}>".encode())
        return data


def wrap(text, width, indent=2):
    text = " " * indent + text
    return [text[start : start + width] for start in range(0, len(text), width)]


def printed(data, scale=2):
    """The first page as a picture."""
    with pdfium.PdfDocument(data) as pdf:
        return pdf[0].render(scale=scale).to_pil().convert("L")
