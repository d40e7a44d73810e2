"""What the components leave on a Doc: plain data with character offsets, so that it survives `DocBin`.

It lies in `doc.user_data` under a key like that of a token's extension at character 0. `Doc.from_docs` and
`Span.as_doc` move such keys with the text, so in the Doc that they make, the key says where the record's offsets
now count from. The record keeps its text, to tell what of it is still there.
"""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple
from zlib import crc32

from spacy.tokens import Doc

from kgbuild.components.format_1 import upgraded
from kgbuild.core.errors import KgbuildError
from kgbuild.core.statements import Range
from kgbuild.extraction.findings import Finding, FoundQualifier

FORMAT_VERSION = 3
_EXTENSION, _PREFIX, _FORMAT_1_KEY = "._.", "kgbuild:", "kgbuild"


class Guess(NamedTuple):
    """An entity that kgbuild put on the Doc, with what a Span cannot hold."""

    types: tuple[str, ...]
    score: float


class _Record(NamedTuple):
    fields: dict[str, Any]
    origin: int


class Annotations:
    def __init__(self, doc: Doc) -> None:
        self.doc, self.text = doc, doc.text
        # The checksum keeps apart the records of two Docs that are joined at the same origin.
        self._key = (_EXTENSION, f"{_PREFIX}{crc32(self.text.encode())}", 0, None)
        self._data: dict[Any, Any] = doc.user_data
        if _FORMAT_1_KEY in self._data:
            self.update(**upgraded(self._data[_FORMAT_1_KEY], self.text))
            del self._data[_FORMAT_1_KEY]

    def get(self, name: str) -> Any:
        """A field that was made for this very text, or None."""
        return self._data.get(self._key, {}).get(name)

    def update(self, **fields: Any) -> None:
        # A new dictionary, as a copy of the Doc may share the old one.
        self._data[self._key] = {
            **self._data.get(self._key, {}),
            "version": FORMAT_VERSION,
            "text": self.text,
            **fields,
        }

    def _records(self, name: str) -> list[_Record]:
        """The Doc's own record if it has that field, and else those of the Docs that it was made from."""
        records = {
            key: _Record(fields, key[2])
            for key, fields in self._data.items()
            if isinstance(key, tuple) and len(key) == len(self._key) and str(key[1]).startswith(_PREFIX)
        }
        if any(record.fields["version"] > FORMAT_VERSION for record in records.values()):
            raise KgbuildError("A newer kgbuild labelled this Doc. Upgrade kgbuild.")
        chosen = records.values() if self.get(name) is None else [records[self._key]]
        return [record for record in chosen if name in record.fields]

    def _moved(self, record: _Record, place: Range) -> Range | None:
        """None if this Doc no longer has those characters."""
        start, end = place[0] + record.origin, place[1] + record.origin
        return (start, end) if start >= 0 and self.text[start:end] == record.fields["text"][slice(*place)] else None

    @property
    def is_labelled(self) -> bool:
        return bool(self._records("relations"))

    @property
    def min_score(self) -> float:
        """The labelling model's threshold for graphs."""
        return max((record.fields["min_score"] for record in self._records("min_score")), default=0.0)

    @property
    def own_meanings(self) -> dict[str, Any]:
        """Those that the labelling model's schema declares."""
        return next((dict(record.fields["meanings"]) for record in self._records("meanings")), {})

    def guesses(self) -> dict[Range, Guess]:
        return {
            place: Guess(tuple(types), score)
            for record in self._records("guesses")
            for start, end, types, score in record.fields["guesses"]
            if (place := self._moved(record, (start, end)))
        }

    def findings(self) -> list[Finding]:
        """Those whose two names are in the Doc, and all their qualifiers: without one, a fact would say too much."""
        return list(dict.fromkeys(found for record in self._records("relations") for found in self._findings(record)))

    def _findings(self, record: _Record) -> Iterator[Finding]:
        for found in (Finding(*row) for row in record.fields["relations"]):
            subject, obj = self._moved(record, found.subject), self._moved(record, found.object)
            qualifiers = tuple(
                FoundQualifier(kind, moved, score)
                for kind, place, score in found.qualifiers
                if (moved := self._moved(record, place))
            )
            if subject and obj and len(qualifiers) == len(found.qualifiers):
                around_names = min(subject[0], obj[0]), max(subject[1], obj[1])
                evidence = self._moved(record, found.evidence) or around_names
                section = tuple(place for title in found.section if (place := self._moved(record, title)))
                yield found._replace(
                    subject=subject, object=obj, evidence=evidence, section=section, qualifiers=qualifiers
                )

    def set_findings(self, found: Iterable[Finding]) -> None:
        self.update(relations=[(*finding[:-1], list(map(tuple, finding.qualifiers))) for finding in found])
