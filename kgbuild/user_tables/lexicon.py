"""The user's alias table and term list, from CSV, xlsx or YAML."""

from pathlib import Path

import yaml

from kgbuild.core.errors import KgbuildError, UnreadableFile
from kgbuild.core.schema import Schema
from kgbuild.core.terminal import say
from kgbuild.documents.readers.decoding import decode
from kgbuild.documents.tables.sheets import NoHeader, table_rows
from kgbuild.text.spelling import identity, tidy

_NAME = ("name", "term", "canonical", "名称", "标准名", "术语")
_ALIAS = ("alias", "别名")
_TYPE = ("type", "类型")


def read_alias_pairs(path: Path, encoding: str | None = None) -> list[tuple[str, str]]:
    """Each name with one of its aliases."""
    return _pairs(path, _NAME, _ALIAS, encoding, reports_unused=True)


def read_terms(path: Path, schema: Schema, encoding: str | None = None) -> dict[str, list[str]]:
    """Each term's types."""
    types = {identity(kind): kind for kind in schema.types}
    terms: dict[str, list[str]] = {}
    for kind, name in _pairs(path, _TYPE, _NAME, encoding):
        if identity(kind) not in types:
            raise KgbuildError(f"{path}: '{name}' has the type '{kind}'. The schema has: {', '.join(schema.types)}.")
        terms.setdefault(name, []).append(types[identity(kind)])
    return terms


def _pairs(
    path: Path, keys: tuple[str, ...], values: tuple[str, ...], encoding: str | None, reports_unused: bool = False
) -> list[tuple[str, str]]:
    """From a table with those two columns, or from YAML that maps each key to a list of values."""
    unused: dict[str, str] = {}
    try:
        if path.suffix.lower() in (".yaml", ".yml"):
            pairs = _yaml_pairs(decode(path.read_bytes(), encoding), keys[0], values[0])
        else:
            pairs = []
            rows = table_rows(
                path.read_bytes(),
                path.suffix.lower(),
                lambda names: all(set(c) & set(names) for c in (keys, values)),
                encoding,
            )
            for place, row in rows:
                key, value = (row.pop(next(name for name in column if name in row)) for column in (keys, values))
                unused |= {name or "one with no header": cell for name, cell in row.items() if cell.strip()}
                if value.strip() and not key.strip():
                    raise UnreadableFile(f"{place} has no {keys[0]}")
                pairs.append((key, value))
    except NoHeader as error:
        raise KgbuildError(
            f"{path} needs a header with the columns {keys[0]} and {values[0]} (it has: {error.columns})."
        ) from error
    except OSError as error:
        raise KgbuildError(f"{path}: {error.strerror}.") from error
    except (UnreadableFile, yaml.YAMLError) as error:
        raise KgbuildError(f"{path}: {' '.join(str(error).split())}.") from error
    if unused and reports_unused:
        say(
            f"Warning: {path} has columns that are not used: {', '.join(unused)}. "
            f"Only {keys[0]} and {values[0]} are read, so give each {values[0]} a row of its own."
        )
    return [(tidy(key), tidy(value)) for key, value in pairs if tidy(value)]


def _yaml_pairs(text: str, key: str, value: str) -> list[tuple[str, str]]:
    wrong_shape = UnreadableFile(f"each entry must read `{key}: [{value}, {value}, ...]`")
    depth = 0
    for event in yaml.parse(text, yaml.BaseLoader):  # Composing would recurse to any depth.
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if depth > 2:
            raise UnreadableFile(f"it is nested too deeply; {wrong_shape}")
    # Nodes, not values: NO stays nitric oxide and does not become False, and a repeated key keeps both lists.
    tree = yaml.compose(text, yaml.BaseLoader)
    if tree is not None and not isinstance(tree, yaml.MappingNode):
        raise wrong_shape
    pairs = [
        (head, item)
        for head, items in (tree.value if tree else [])
        for item in (items.value if isinstance(items, yaml.SequenceNode) else [items])
    ]
    if not all(isinstance(node, yaml.ScalarNode) for pair in pairs for node in pair):
        raise wrong_shape
    return [(head.value, item.value) for head, item in pairs]
