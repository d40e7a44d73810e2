"""Which reader a file of labelled data gets."""

from collections.abc import Container, Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import Any

from kgbuild.core.errors import KgbuildError
from kgbuild.core.schema import Schema
from kgbuild.core.terminal import say
from kgbuild.datasets import brat, cmeie, doccano, label_studio, passages, tsv
from kgbuild.datasets.items import archived_items, is_archive, json_items, text_of
from kgbuild.datasets.labelled import Record
from kgbuild.datasets.omissions import Omissions

# By the key that only that format has.
_JSON_READERS = {"spo_list": cmeie.read_item, "facts": passages.read_item}
_EXPORT_READERS = {"entities": doccano.read_items, "annotations": label_studio.read_items}


def read_records(
    path: Path, schema: Schema | None = None, encoding: str | None = None, ignored_predicates: Container[str] = ()
) -> list[Record]:
    """With a schema, a triple with a label that it lacks is an error."""
    omissions = Omissions()
    records = [_without(one, ignored_predicates, omissions) for one in _read(path, schema, omissions, encoding)]
    for line in omissions.lines():
        say(line)
    if not records:
        raise KgbuildError(f"{path} has no records.")
    if schema:
        for record in records:
            unknown = [triple.predicate for triple in record.triples if triple.predicate not in schema.relations]
            unknown += [end.type for t in record.triples for end in t.ends if end.type and end.type not in schema.types]
            unknown += [qualifier.kind for qualifier in record.qualifiers if qualifier.kind not in schema.qualifiers]
            if unknown:
                raise KgbuildError(f"{record.source}: '{unknown[0]}' is not in the schema.")
    return records


def read_unlabelled(path: Path, encoding: str | None = None) -> list[Record]:
    items = json_items(text_of(path, encoding), str(path))
    return [unlabelled(passages.read_text(item, source), source) for source, item in items]


def unlabelled(text: str, source: str = "") -> Record:
    return Record(text, (), complete=False, source=source, predicates=())


def _without(record: Record, predicates: Container[str], omissions: Omissions) -> Record:
    for triple in record.triples:
        if triple.predicate in predicates:
            omissions.add(f"Triples of {triple.predicate}, which the recipe ignores", record.source)
    return replace(record, triples=tuple(triple for triple in record.triples if triple.predicate not in predicates))


def _read(path: Path, schema: Schema | None, omissions: Omissions, encoding: str | None) -> Iterator[Record]:
    if path.is_dir() or path.suffix.lower() == ".ann":
        for file in sorted(path.rglob("[!.]*.ann")) if path.is_dir() else [path]:
            yield from brat.read_document(file, schema, omissions, encoding)
        return
    if is_archive(path):
        yield from _read_json(archived_items(path), omissions)
        return
    text = text_of(path, encoding)
    is_json = path.suffix.lower() in (".json", ".jsonl") or (
        path.suffix.lower() != ".tsv" and text.lstrip()[:1] in "{["
    )
    yield from _read_json(json_items(text, str(path)), omissions) if is_json else tsv.read_rows(text, str(path))


def _read_json(items: Iterable[tuple[str, Any]], omissions: Omissions) -> Iterator[Record]:
    for key, alike in groupby(items, lambda placed: _format_key(*placed)):
        if key in _EXPORT_READERS:
            yield from _EXPORT_READERS[key](alike, omissions)
        else:
            yield from (_JSON_READERS[key](item, source) for source, item in alike)


def _format_key(source: str, item: Any) -> str:
    # doccano exports every field that it was given, so the labels that were imported may stand beside its own.
    if isinstance(item, dict) and {"entities", "relations"} <= item.keys():
        return "entities"
    key = next((key for key in (*_JSON_READERS, *_EXPORT_READERS) if isinstance(item, dict) and key in item), None)
    if key is None:
        raise KgbuildError(
            f"{source}: a record needs spo_list (CMeIE, DuIE), facts (passages), "
            "entities (doccano's relation export) or annotations (Label Studio's JSON export)."
        )
    return key
