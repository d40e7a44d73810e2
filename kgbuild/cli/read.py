"""`kgbuild read`: what the readers make of a file."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from kgbuild.cli.options import Encoding, IdField, TextField, TitleField
from kgbuild.core.errors import UnreadableFile
from kgbuild.core.json_text import to_json
from kgbuild.core.terminal import printable, say

if TYPE_CHECKING:
    from kgbuild.documents.blocks import TextBlock


def read(
    files: Annotated[list[Path], Argument(metavar="FILE...", help="Documents, in any format.", readable=False)],
    as_json: Annotated[bool, Option("--json", help="Write a line of JSON for each block.")] = False,
    encoding: Encoding = None,
    text_field: TextField = None,
    id_field: IdField = None,
    title_field: TitleField = None,
) -> None:
    """Print the outline and the text that the model will get from each file. Loads no model."""
    from kgbuild.documents.blocks import text_blocks
    from kgbuild.documents.formats import read_file
    from kgbuild.documents.readers.rows import Fields

    fields, failed = Fields(text_field, id_field, title_field, encoding), False
    for path in files:
        try:
            for document in read_file(path, fields):
                doc = printable(path.name if document.record_id is None else f"{path.name}#{document.record_id}")
                blocks = text_blocks(document)
                for line in _as_json(doc, blocks) if as_json else map(printable, _for_a_person(doc, blocks)):
                    print(line)
                for warning in document.warnings:
                    say(f"Warning: {path.with_name(doc)}: {warning}.")
        except UnreadableFile as error:
            say(f"Cannot read {path}: {error}.")
            failed = True
    if failed:
        raise typer.Exit(1)


def _as_json(doc: str, blocks: Iterator["TextBlock"]) -> Iterator[str]:
    return (to_json({"doc": doc, **block._asdict()}) for block in blocks)


def _for_a_person(doc: str, blocks: Iterator["TextBlock"]) -> Iterator[str]:
    """Headings have a # for each level. Text has its section before it, where the last heading does not tell that."""
    yield f"==> {doc} <=="
    page: int | None = None
    section: list[str] = []
    for block in blocks:
        if block.page != page:
            yield f"--- page {block.page} ---"
        if block.kind == "heading":
            yield f"{'#' * len(block.section)} {block.text}"
        elif block.kind == "cell":
            yield f"| [{' > '.join(block.section)}] {block.text}"
        else:
            yield block.text if block.section == section else f"[{' > '.join(block.section)}] {block.text}"
        page, section = block.page, block.section
