"""Which reader a file of labelled data gets."""

from collections.abc import Iterator
from pathlib import Path

from kgbuild.core.errors import KgbuildError
from kgbuild.core.schema import Schema
from kgbuild.datasets import brat, cmeie, doccano, label_studio, tsv
from kgbuild.datasets.items import json_items, parsed, text_of
from kgbuild.datasets.labelled import Record

# By the key that only that format has.
_JSON_READERS = {"spo_list": cmeie.read_item, "entities": doccano.read_item, "annotations": label_studio.read_item}


def read_records(path: Path, schema: Schema | None = None) -> list[Record]:
    """With a schema, a triple with a label that it lacks is an error."""
    records = list(_read(path))
    if not records:
        raise KgbuildError(f"{path} has no records.")
    if schema:
        for record in records:
            unknown = [triple.predicate for triple in record.triples if triple.predicate not in schema.relations]
            unknown += [end.type for t in record.triples for end in t.ends if end.type and end.type not in schema.types]
            if unknown:
                raise KgbuildError(f"{record.source}: '{unknown[0]}' is not in the schema.")
    return records


def read_unlabelled(path: Path) -> list[Record]:
    items = json_items(text_of(path), str(path))
    return [Record(parsed(item, cmeie.TextLine, source).text, (), False, source=source) for source, item in items]


def _read(path: Path) -> Iterator[Record]:
    if path.is_dir() or path.suffix.lower() == ".ann":
        yield from map(brat.read_document, sorted(path.rglob("[!.]*.ann")) if path.is_dir() else [path])
        return
    text = text_of(path)
    is_json = path.suffix.lower() in (".json", ".jsonl") or (
        path.suffix.lower() != ".tsv" and text.lstrip()[:1] in "{["
    )
    if not is_json:
        yield from tsv.read_rows(text, str(path))
        return
    for source, item in json_items(text, str(path)):
        key = next((key for key in _JSON_READERS if isinstance(item, dict) and key in item), None)
        if key is None:
            raise KgbuildError(
                f"{source}: a record needs spo_list (CMeIE, DuIE), entities (doccano's relation export) "
                "or annotations (Label Studio's JSON export)."
            )
        if record := _JSON_READERS[key](item, source):
            yield record
