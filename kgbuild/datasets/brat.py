"""brat's standoff format: NAME.ann beside NAME.txt."""

import re
from collections.abc import Iterator
from itertools import permutations
from pathlib import Path
from typing import NamedTuple

from kgbuild.core.errors import KgbuildError
from kgbuild.core.json_text import LINE_END
from kgbuild.core.schema import Schema
from kgbuild.datasets.brat_spans import Span, as_annotated, entity_of
from kgbuild.datasets.items import text_of
from kgbuild.datasets.labelled import Record, relating
from kgbuild.datasets.omissions import Omissions, with_doubts

_ANNOTATION = re.compile(r"(?:[TREAMN#]\d+|\*)\s")
_ENTITY = re.compile(r"(T\d+)\t(\S+) (\d+ \d+(?:;\d+ \d+)*)\t(.*)", re.DOTALL)
_RELATION = re.compile(r"R\d+\t(\S+) [^\s:]+:(\S+) [^\s:]+:(\S+)(?:\s.*)?", re.DOTALL)
_EQUIVALENCE = re.compile(r"\*\t(\S+)((?: \S+)+)(?:\s.*)?", re.DOTALL)


class _Link(NamedTuple):
    source: str
    label: str
    ends: list[str]
    is_equivalence: bool


def read_document(path: Path, schema: Schema | None, omissions: Omissions, encoding: str | None) -> Iterator[Record]:
    spans, links = _annotations(path, omissions, encoding)
    if not spans and not links:
        # brat needs an .ann file to show a document, so an empty one says nothing of it.
        omissions.add("Documents with no label, left out", str(path))
        return
    if not path.with_suffix(".txt").is_file():
        raise KgbuildError(f"{path} has no {path.with_suffix('.txt').name} beside it. Copy both files from brat.")
    ruler = as_annotated(text_of(path.with_suffix(".txt"), encoding), spans.values())
    placed = {key: entity_of(span, ruler, f"{path}, {key}", omissions) for key, span in spans.items()}
    entities = {key: entity for key, (entity, _) in placed.items()}
    triples = []
    for link in links:
        if unknown := [end for end in link.ends if end.startswith("T") and end not in spans]:
            raise KgbuildError(f"{link.source}: there is no entity {unknown[0]}.")
        if not all(end in spans for end in link.ends):
            omissions.add("Relations of events, left out", link.source)
        elif not link.is_equivalence:
            triples.append(relating(entities[link.ends[0]], link.label, entities[link.ends[1]]))
        elif schema and link.label not in schema.relations:
            omissions.add("Equivalences that the schema lacks, left out", link.source)
        else:
            pairs = permutations((entities[end] for end in link.ends), 2)
            triples += [relating(one, link.label, other) for one, other in pairs if one.name != other.name]
    record = Record(ruler.text, tuple(triples), entities=tuple(entities.values()), source=str(path))
    yield from with_doubts(record, [doubt for _, doubt in placed.values() if doubt])


def _annotations(path: Path, omissions: Omissions, encoding: str | None) -> tuple[dict[str, Span], list[_Link]]:
    spans, links = {}, []
    for source, line in _lines(path, encoding):
        if span := _ENTITY.fullmatch(line):
            parts = [(int(start), int(end)) for start, end in map(str.split, span[3].split(";"))]
            spans[span[1]] = Span(span[4], span[2], parts)
        elif relation := _RELATION.fullmatch(line):
            links.append(_Link(source, relation[1], [relation[2], relation[3]], False))
        elif equivalence := _EQUIVALENCE.fullmatch(line):
            links.append(_Link(source, equivalence[1], equivalence[2].split(), True))
        elif line[0] in "TR*" or not _ANNOTATION.match(line):
            raise KgbuildError(f"{source}: this is neither an entity nor a relation in brat's format.")
        else:
            omissions.add("Events, attributes, normalisations and notes, left out", source)
    return spans, links


def _lines(path: Path, encoding: str | None) -> list[tuple[str, str]]:
    """Older versions write the line end in a name as it is, so a line with no id goes on from the one before."""
    lines: list[tuple[str, str]] = []
    for number, line in enumerate(LINE_END.split(text_of(path, encoding)), 1):
        if _ANNOTATION.match(line) or (line.strip() and not lines):
            lines.append((f"{path}, line {number}", line))
        elif line.strip():
            lines[-1] = lines[-1][0], f"{lines[-1][1]}\n{line}"
    return lines
