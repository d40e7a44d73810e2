"""Exports as the annotation tools write them, and a short way to say what was read."""

import json

from kgbuild.datasets.reading import read_records


def read(folder, files, name=None, schema=None):
    for file, content in files.items():
        (folder / file).write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_records(folder / (next(iter(files)) if name is None else name), schema)


def json_lines(*items):
    return "\n".join(json.dumps(item, ensure_ascii=False) for item in items)


def utf16_length(text):
    return len(text.encode("utf-16-le")) // 2


def offsets(text, name, length=len):
    """Of the name's last occurrence, in the unit that `length` counts."""
    start = text.rindex(name)
    return length(text[:start]), length(text[: start + len(name)])


def facts(record):
    """Also checks that each name stands at its offset."""
    assert all(record.text.startswith(entity.name, entity.start) for entity in record.all_entities)
    return [triple[:3] for triple in record.triples]
