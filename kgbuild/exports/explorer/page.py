"""Putting the page together."""

import hashlib
from base64 import b64encode
from pathlib import Path
from typing import BinaryIO

from jinja2 import Template

from kgbuild.core.json_text import to_json
from kgbuild.exports.explorer.data import page_data
from kgbuild.graph.projection import Graph

_SCRIPTS = ("vendor/cytoscape-3.35.1.min.js", "graph.js", "canvas.js", "panel.js", "main.js")


def _read(name: str) -> str:
    return (Path(__file__).parent / name).read_text(encoding="utf-8")


def write_explorer(graph: Graph, file: BinaryIO) -> None:
    scripts = list(map(_read, _SCRIPTS))
    page = Template(_read("page.html"), autoescape=True).render(
        name=graph.view.name,
        style=_read("page.css"),
        scripts=scripts,
        # The browser runs these scripts and no others, whatever a document says.
        hashes=[b64encode(hashlib.sha256(script.encode()).digest()).decode() for script in scripts],
        # With no "<", nothing in the data can end its element.
        data=to_json(page_data(graph)).replace("<", "\\u003c"),
    )
    file.write(page.encode())
