"""brat's standoff format: NAME.ann beside NAME.txt."""

import re
from pathlib import Path
from typing import NamedTuple

from kgbuild.core.errors import KgbuildError
from kgbuild.core.json_text import LINE_END
from kgbuild.datasets.items import text_of
from kgbuild.datasets.labelled import Entity, Record, entity_at, relating

_ENTITY = re.compile(r"(T\d+)\t(\S+) (\d+) (?:\d+;\d+ )*(\d+)\t(.*)")
_RELATION = re.compile(r"R\d+\t(\S+) [^\s:]+:(\S+) [^\s:]+:(\S+)\s*")
_OURS = re.compile(r"[TR]\d+\s")


class _Span(NamedTuple):
    name: str
    type: str
    start: int
    end: int

    def fits(self, text: str) -> bool:
        """brat writes a name that runs over a line end as fragments, with a space between them."""
        return "".join(text[self.start : self.end].split()) == "".join(self.name.split())

    def entity(self, text: str) -> Entity:
        """One that does not fit keeps its name, and will be reported as not aligned."""
        return entity_at(text[self.start : self.end] if self.fits(text) else self.name, self.type, self.start)


def read_document(path: Path) -> Record:
    """Events, attributes, notes and equivalences are passed over."""
    spans: dict[str, _Span] = {}
    relations: list[tuple[int, str, str, str]] = []
    for number, line in enumerate(LINE_END.split(text_of(path)), 1):
        if span := _ENTITY.fullmatch(line):
            spans[span[1]] = _Span(span[5], span[2], int(span[3]), int(span[4]))
        elif relation := _RELATION.fullmatch(line):
            relations.append((number, relation[1], relation[2], relation[3]))
        elif _OURS.match(line):
            raise KgbuildError(f"{path}, line {number}: this is neither an entity nor a relation in brat's format.")
    for number, _, subject, obj in relations:
        if unknown := [end for end in (subject, obj) if end not in spans]:
            raise KgbuildError(f"{path}, line {number}: there is no entity {unknown[0]}.")
    text = _as_annotated(text_of(path.with_suffix(".txt")), list(spans.values()))
    entities = {key: span.entity(text) for key, span in spans.items()}
    triples = tuple(relating(entities[subject], label, entities[obj]) for _, label, subject, obj in relations)
    return Record(text, triples, entities=tuple(entities.values()), source=str(path))


def _as_annotated(text: str, spans: list[_Span]) -> str:
    """The offsets may or may not count carriage returns and a byte-order mark, as files pass through editors."""
    unix = text.replace("\r\n", "\n")
    forms = [mark + form for form in (text, unix, unix.replace("\n", "\r\n")) for mark in ("", "\ufeff")]
    return max(forms, key=lambda form: sum(span.fits(form) for span in spans))
