"""The user's alias table and term list, from CSV, xlsx or YAML."""

from pathlib import Path

import yaml

from kgbuild.core.errors import KgbuildError, UnreadableFile
from kgbuild.core.schema import Schema
from kgbuild.core.terminal import say
from kgbuild.documents.readers.decoding import decode
from kgbuild.text.spelling import identity, tidy
from kgbuild.user_tables.table import read_table, reading


def read_terms(path: Path, schema: Schema, encoding: str | None = None) -> dict[str, list[str]]:
    """Each term's types."""
    types = {identity(kind): kind for kind in schema.types}
    terms: dict[str, list[str]] = {}
    for kind, name in read_pairs(path, "type", "name", encoding):
        if identity(kind) not in types:
            raise KgbuildError(f"{path}: '{name}' has the type '{kind}'. The schema has: {', '.join(schema.types)}.")
        terms.setdefault(tidy(name), []).append(types[identity(kind)])
    return terms


def read_pairs(path: Path, key: str, value: str, encoding: str | None) -> list[tuple[str, str]]:
    """From a table with those two columns, or from YAML that maps each key to a list of values.

    The values keep their line ends, which can part several in one cell.
    """
    with reading(path):
        if path.suffix.lower() in (".yaml", ".yml"):
            pairs = _yaml_pairs(decode(path.read_bytes(), encoding), key, value)
        else:
            pairs = _table_pairs(path, key, value, encoding)
    return [(tidy(head), item) for head, item in pairs if tidy(item)]


def _table_pairs(path: Path, key: str, value: str, encoding: str | None) -> list[tuple[str, str]]:
    pairs, unused = [], dict[str, str]()
    for place, row in read_table(path, (key, value), encoding):
        if row[value].strip() and not row[key].strip():
            raise UnreadableFile(f"{place} has no {key}")
        pairs.append((row.pop(key), row.pop(value)))
        unused |= {name or "one with no header": cell for name, cell in row.items() if cell.strip()}
    if unused and value == "alias":
        say(
            f"Warning: {path} has columns that are not used: {', '.join(unused)}. "
            f"Only {key} and {value} are read, so give each {value} a row of its own."
        )
    return pairs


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
