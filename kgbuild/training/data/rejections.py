"""A verdict is on an edge, and not on one quote of it."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from kgbuild.datasets.labelled import Record, Triple


class Rejections:
    """Where another text has both names of a rejected triple, a teacher would otherwise go on teaching it."""

    def __init__(self, records: Iterable[Record]) -> None:
        self._by_subject = defaultdict[str, dict[Triple, None]](dict)
        for triple in (triple for record in records for triple in record.rejected):
            self._by_subject[triple.subject][triple] = None

    def added_to(self, record: Record) -> Record:
        if record.complete or record.has_offsets:
            return record
        listed = {triple[:3] for triple in (*record.triples, *record.rejected)}
        added = [
            triple
            for subject, triples in self._by_subject.items()
            if subject in record.text
            for triple in triples
            if triple.object in record.text and triple[:3] not in listed
        ]
        return replace(record, rejected=(*record.rejected, *added)) if added else record
