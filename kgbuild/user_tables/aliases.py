"""The user's alias tables and ticked duplicates, as one mapping."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from kgbuild.core.errors import KgbuildError
from kgbuild.core.terminal import say
from kgbuild.text.name_keys import name_key
from kgbuild.text.spelling import identity, tidy
from kgbuild.user_tables.lexicon import read_pairs
from kgbuild.user_tables.reviewed_suggestions import read_suggestions

# Not inside brackets, nor the comma of 2,3-二磷酸甘油酸 or N,N-二甲基甘氨酸.
_SEPARATOR = re.compile(r"(?:[、;；|\n]|[,，](?![0-9]+['′]?[-－,，]|[A-Z]['′]?[-－,，]))(?![^()（）]*[)）])")
# No name, but a part of one: 肝 in 肝、肾功能不全, or 2型 in 糖尿病，2型.
_FRAGMENT = re.compile(r".|.{1,3}[型期级性]|未特指.*|其他.*")
_UNSURE_SEPARATOR = re.compile(r"[一-鿿]\s*[/／ ]\s*[一-鿿]")


class Aliases(NamedTuple):
    names: dict[str, str]
    """The name to show, by the `name_key` of each alias and of each name itself."""
    distinct: list[list[str]]
    """Pairs of keys that a person said are two things."""


def read_aliases(paths: Sequence[Path], encoding: str | None = None) -> Aliases:
    pairs: list[tuple[Path, str, str]] = []
    ticks: dict[frozenset[str], tuple[bool, list[str]]] = {}
    for path in paths:
        if (ticked := read_suggestions("aliases", path, encoding)) is None:
            cells = read_pairs(path, "name", "alias", encoding)
            pairs += [(path, name, alias) for name, cell in cells for alias in _aliases_in(cell, name, path)]
        ticks |= {frozenset(map(name_key, names)): (is_accepted, names) for is_accepted, names in ticked or ()}
    names = _resolved(pairs)
    for is_accepted, (name, alias) in ticks.values():
        if is_accepted:
            _join(names, name, alias)
    return Aliases(names, sorted(sorted(keys) for keys, (is_accepted, _) in ticks.items() if not is_accepted))


def _aliases_in(cell: str, name: str, path: Path) -> list[str]:
    """The whole cell, and each of the names that it lists."""
    whole, parts = tidy(cell), list(filter(None, map(tidy, _SEPARATOR.split(cell))))
    # 恶心、呕吐 is another spelling of 恶心呕吐, and does not make it one thing with 恶心.
    if _SEPARATOR.search(name) or identity("".join(parts)) == identity(name):
        return [whole]
    if len(parts) > 1 and not any(map(_FRAGMENT.fullmatch, parts)):
        return [whole, *parts]
    if len(parts) == 1 and not _UNSURE_SEPARATOR.search(whole):
        return parts
    say(f"Warning: {path}: '{whole}' is read as one alias of {name}. If it is several, give each a row of its own.")
    return [whole]


def _resolved(pairs: list[tuple[Path, str, str]]) -> dict[str, str]:
    names: dict[str, tuple[Path, str]] = {}
    preferred: dict[str, str] = {}
    for path, name, alias in pairs:
        _, earlier = names.get(name_key(alias), (path, name))
        if name_key(alias) == name_key(name):
            if identity(alias) != identity(name):
                preferred[name_key(name)] = name
        elif name_key(earlier) != name_key(name):
            raise KgbuildError(f"{path}: '{alias}' is an alias of both '{earlier}' and '{name}'. Keep one, or neither.")
        else:
            names[name_key(alias)] = path, name
    final = {key: name for key, name in preferred.items() if key not in names}
    for alias, (path, name) in names.items():
        passed = {alias}
        while name_key(name) in names:
            if name_key(name) in passed:
                raise KgbuildError(f"{path}: the aliases of '{name}' lead in a circle. Choose one name to show.")
            passed.add(name_key(name))
            _, name = names[name_key(name)]
        final[alias] = final.setdefault(name_key(name), name)
    return final


def _join(names: dict[str, str], name: str, alias: str) -> None:
    """A tick says that two nodes are one, with all that was merged into either."""
    name, alias = names.setdefault(name_key(name), name), names.setdefault(name_key(alias), alias)
    names.update([(key, name) for key, shown in names.items() if shown == alias])
