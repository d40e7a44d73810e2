"""The files of `--aliases` and `--codes`: which of them count, and what they hold."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from kgbuild.core.files import file_digest
from kgbuild.core.settings import names_file
from kgbuild.core.terminal import say
from kgbuild.graph.code_entries import code_entries
from kgbuild.store.codes import Basis, CodeEntry
from kgbuild.text.code_systems import systems_of
from kgbuild.text.name_keys import name_key
from kgbuild.user_tables.code_columns import CodeRow
from kgbuild.user_tables.code_table import read_code_table
from kgbuild.user_tables.reviewed_suggestions import read_suggestions
from kgbuild.user_tables.table import reading


def is_ticked(option: str, path: Path, encoding: str | None) -> bool:
    return read_suggestions(option, path, encoding) is not None


def still_in_use(option: str, given: list[Path], remembered: list[Path], encoding: str | None) -> list[Path]:
    """Ticked suggestions add to the remembered tables. Any other table replaces them, but for the ticked ones."""
    named = {path.resolve() for path in given}
    others = [path for path in remembered if path.resolve() not in named]
    adds = bool(others) and all(is_ticked(option, path, encoding) for path in given)
    for path in others if adds else ():
        if not path.exists():
            say(f"Warning: --{option} {path} is gone, and is no longer used.")
    return [path for path in others if path.exists() and (adds or is_ticked(option, path, encoding))]


def codes_digest(paths: Sequence[Path], encoding: str | None) -> str:
    """Of all that decides what `read_codes` gives."""
    digest = hashlib.sha256(repr((version("kgbuild"), encoding, [path.name for path in paths])).encode())
    for path in (names_file("rewrites"), names_file("code_systems"), *paths):
        with reading(path):
            digest.update(bytes.fromhex(file_digest(path)))
    return digest.hexdigest()[:16]


def read_codes(paths: Sequence[Path], encoding: str | None) -> list[CodeEntry]:
    rows: list[CodeRow] = []
    ticks: list[tuple[bool, list[str], Path]] = []
    for path in paths:
        if (ticked := read_suggestions("codes", path, encoding)) is not None:
            ticks += [(*tick, path) for tick in ticked]
            n_accepted = sum(is_accepted for is_accepted, _ in ticked)
            say(f"Codes in {path}: {n_accepted:,} accepted, {len(ticked) - n_accepted:,} rejected")
            continue
        # Two editions of ICD-10 give one code to different things, so they must be told apart.
        taken = {row.system for row in rows}
        own = [
            row._replace(system=f"{row.system} ({path.stem})") if row.system in taken else row
            for row in read_code_table(path, encoding)
        ]
        counts = ", ".join(f"{count:,} {name}" for name, count in Counter(row.system for row in own).most_common(5))
        say(f"Codes in {path}: {counts}, such as {own[len(own) // 2].code} {own[len(own) // 2].name}")
        rows += own
    return [*code_entries(rows), *_ticked_entries(ticks, rows)]


def _ticked_entries(ticks: list[tuple[bool, list[str], Path]], rows: list[CodeRow]) -> list[CodeEntry]:
    """The last verdict on a node's code holds. A person may write in a code of their own, and leave the rest."""
    by_code = {row.code: row for row in reversed(rows)}
    by_system_and_code = {row[:2]: row for row in rows}
    by_system_and_name = {(row.system, row.name): row for row in rows}
    listed, entries = set(rows), {}
    for is_accepted, (node, code, name, system), path in ticks:
        row = CodeRow(system, code, name)
        if row not in listed:
            row = by_system_and_code.get((system, code)) or (None if system else by_code.get(code)) or row
        # Excel makes 39.5000 of a CSV file a number.
        if (meant := by_system_and_name.get((system, name))) and _is_same_number(code, meant.code):
            row = meant
        row = CodeRow(row.system or systems_of([code], path.stem)[0], row.code, row.name or node)
        basis = Basis.ACCEPTED if is_accepted else Basis.REJECTED
        entries[name_key(node), row[:2]] = CodeEntry(name_key(node), basis, *row)
    return list(entries.values())


def _is_same_number(one: str, other: str) -> bool:
    try:
        return float(one) == float(other)
    except ValueError:
        return False
