"""Putting the page together."""

import hashlib
from base64 import b64encode
from pathlib import Path
from typing import BinaryIO

from jinja2 import Template

from kgbuild.core.json_text import to_json
from kgbuild.exports.explorer.data import page_data
from kgbuild.graph.projection import Graph

_FOLDER = Path(__file__).parent
_LIBRARY, _MAIN = _FOLDER / "vendor/cytoscape-3.35.1.min.js", _FOLDER / "main.js"


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def write_explorer(graph: Graph, file: BinaryIO) -> None:
    # Those in scripts/ only define things, so their order does not matter.
    scripts = list(map(_read, [_LIBRARY, *sorted(_FOLDER.glob("scripts/*.js")), _MAIN]))
    page = Template(_read(_FOLDER / "page.html"), autoescape=True).render(
        name=graph.view.name,
        style="".join(map(_read, (_FOLDER / "page.css", _FOLDER / "panel.css"))),
        scripts=scripts,
        # The browser runs these scripts and no others, whatever a document says.
        hashes=[b64encode(hashlib.sha256(script.encode()).digest()).decode() for script in scripts],
        # With no "<", nothing in the data can end its element.
        data=to_json(page_data(graph)).replace("<", "\\u003c"),
    )
    file.write(page.encode())
