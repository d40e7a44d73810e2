"""Putting the page together."""

import hashlib
from base64 import b64encode
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO

from jinja2 import Template

from kgbuild.core.batching import batches_of
from kgbuild.core.json_text import to_json
from kgbuild.exports.explorer.data import page_data
from kgbuild.graph.projection import Graph

_FOLDER = Path(__file__).parent
_LIBRARY, _MAIN = _FOLDER / "vendor/cytoscape-3.35.1.min.js", _FOLDER / "main.js"
_STYLES = ("page.css", "panel.css", "review.css")
_ITEMS_AT_ONCE = 200


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def write_explorer(graph: Graph, file: BinaryIO) -> None:
    # Those in scripts/ only define things, so their order does not matter.
    scripts = list(map(_read, [_LIBRARY, *sorted(_FOLDER.glob("scripts/**/*.js")), _MAIN]))
    page = Template(_read(_FOLDER / "page.html"), autoescape=True).generate(
        name=graph.view.name,
        predicates_with=graph.view.meanings.predicates_with,
        style="".join(map(_read, (_FOLDER / name for name in _STYLES))),
        scripts=scripts,
        # The browser runs these scripts and no others, whatever a document says.
        hashes=[b64encode(hashlib.sha256(script.encode()).digest()).decode() for script in scripts],
        # With no "<", nothing in the data can end its element.
        data=(part.replace("<", "\\u003c") for part in _in_parts(page_data(graph))),
    )
    file.writelines(part.encode() for part in page)


def _in_parts(data: dict[str, Any]) -> Iterator[str]:
    """Its JSON. An iterator becomes a list, which is never in memory whole."""
    for position, (key, value) in enumerate(data.items()):
        yield f"{',' if position else '{'}{to_json(key)}:"
        if isinstance(value, Iterator):
            yield "["
            for number, items in enumerate(batches_of(value, lambda _: 1, _ITEMS_AT_ONCE)):
                yield "," * bool(number) + to_json(items)[1:-1]
            yield "]"
        else:
            yield to_json(value)
    yield "}"
