"""Joins the labels in tools/medical to the texts that they are about.

Those texts are third parties', so `offsets.jsonl` holds none of them. Each of its lines is one passage:

    file    in the data folder
    line    for a JSON Lines file, the passage's line, from 0
    parts   for a document, the headings under the file's name, and then the body. Each is a list of [start, end] in the
            document's characters, and of signs that stand for a formula's markup
    crc     of the passage, as `heading@…@body` in UTF-8
    facts   as in the passages format, with [start, end] in that string in place of each name and qualifier
"""

import json
import shutil
import zlib
from functools import cache
from pathlib import Path
from typing import Any

from kgbuild.core.errors import KgbuildError

Passage = dict[str, Any]

LABELS = Path(__file__).with_name("medical")
_OFFSETS, _OLDER = "offsets.jsonl", "passages/train.jsonl"


def write_training_files(data: Path, out: Path, labels: Path = LABELS) -> None:
    """`labelled.jsonl` has the passages of `offsets.jsonl`, and `older.jsonl` those that were not labelled again."""
    shutil.copytree(labels, out, ignore=shutil.ignore_patterns(_OFFSETS), dirs_exist_ok=True)
    entries = list(map(json.loads, _lines(labels / _OFFSETS)))
    labelled = (json.dumps(_passage(entry, data), ensure_ascii=False) for entry in entries)
    (out / "labelled.jsonl").write_text("".join(f"{line}\n" for line in labelled), encoding="utf-8")
    again = {entry["line"] for entry in entries if entry["file"] == _OLDER}
    older = (line for number, line in enumerate(_lines(data / _OLDER)) if number not in again)
    (out / "older.jsonl").write_text("".join(f"{line}\n" for line in older), encoding="utf-8")


def _passage(entry: Passage, data: Path) -> Passage:
    *headings, body = parts = _parts(entry, data / entry["file"])
    text = "@".join(parts)
    if zlib.crc32(text.encode()) != entry["crc"]:
        raise KgbuildError(f"{data / entry['file']} is not the text that was labelled. Restore it.")
    facts = [
        fact
        | {end: text[slice(*fact[end])] for end in ("subject", "object")}
        | {"qualifiers": [{"kind": kind, "text": text[start:end]} for kind, start, end in fact.get("qualifiers", [])]}
        for fact in entry["facts"]
    ]
    return {"headings": headings, "body": body, "facts": facts}


def _parts(entry: Passage, path: Path) -> list[str]:
    if "line" in entry:
        record = json.loads(_lines(path)[entry["line"]])
        return [*record["headings"], record["body"]] if "body" in record else list(record["text"].split("@"))
    text = _text(path)
    joined = ("".join(run if isinstance(run, str) else text[slice(*run)] for run in part) for part in entry["parts"])
    return [path.stem, *joined]


@cache
def _text(path: Path) -> str:
    try:
        return path.read_bytes().decode()
    except OSError as error:
        raise KgbuildError(f"{path}: {error.strerror}. Name the folder that has the training data.") from error


@cache
def _lines(path: Path) -> list[str]:
    return _text(path).removesuffix("\n").split("\n")
