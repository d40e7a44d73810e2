"""People's own properties and labels: into the store before their item is deleted, and back when it returns.

While an alias table has merged, renamed or split the item, its annotation is lent to whatever stands for it.
"""

import json
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

import neo4j

from kgbuild.exports.neo4j import cypher
from kgbuild.exports.neo4j.database import ChangedMeanwhile, Database, batches
from kgbuild.exports.neo4j.layout import ALWAYS_ON_NODES
from kgbuild.exports.neo4j.outcome import Outcome
from kgbuild.exports.neo4j.places import Item, find_successors, place_of
from kgbuild.exports.neo4j.values import decoded, encoded
from kgbuild.graph.projection import Graph
from kgbuild.store.neo4j_annotations import Annotation, Loan, save_annotations, waiting_annotations
from kgbuild.store.neo4j_history import History, Place


@dataclass
class _Draft:
    """An item in the database, and the changes that are to be sent for it. None removes a property."""

    ends: list[str] | None
    properties: dict[str, Any]
    labels: set[str]
    changed_properties: dict[str, Any] = field(default_factory=dict)
    changed_labels: dict[str, bool] = field(default_factory=dict)

    def put(self, properties: dict[str, Any], labels: dict[str, bool]) -> None:
        self.changed_properties |= properties
        self.changed_labels |= labels
        self.properties = {name: value for name, value in (self.properties | properties).items() if value is not None}
        self.labels = {label for label in self.labels | set(labels) if labels.get(label, True)}

    def take_off(self, annotation: Annotation, loan: Loan) -> None:
        """A value that a person has changed since is this item's own."""
        names = [name for name in loan["properties"] if _same(self.properties.get(name), annotation.properties[name])]
        self.put(dict.fromkeys(names), dict.fromkeys(loan["labels"], False))


class Annotations:
    def __init__(self, database: Database, history: History, graph: Graph, outcome: Outcome) -> None:
        self._database, self._history, self._graph, self._outcome = database, history, graph, outcome
        self._waiting = {one.item: one for one in waiting_annotations(history)}
        self._lenders = defaultdict[str, list[Annotation]](list)
        for annotation in self._waiting.values():
            for borrower in annotation.loans:
                self._lenders[borrower].append(annotation)

    def keep_of_edges(self, records: list[neo4j.Record]) -> None:
        """For the records of `DELETE_EDGES`, before the deletion is committed."""
        self._keep(
            self._own(record, place_of(self._history, record["subject"], record["predicate"], record["object"]))
            for record in records
            if record["properties"]
        )

    def take_from_nodes(self, ids: Iterable[str]) -> None:
        """For nodes that left the graph. One with no successor stays in the database with all that is on it."""
        records = [
            record
            for query, rows in batches((cypher.ANNOTATED_NODES, node_id) for node_id in ids)
            for record in self._database.read(query, rows=rows, own=ALWAYS_ON_NODES)
            if all(map(cypher.can_quote, record["labels"]))
        ]
        owned = [self._own(record, place_of(self._history, record["name"])) for record in records]
        successors = find_successors(self._graph, [one.place for one in owned])
        moving = [
            (record, one)
            for record, one, (whole, parts) in zip(records, owned, successors, strict=True)
            if whole or parts or not (one.properties or one.labels)
        ]
        self._keep(one for _, one in moving)
        drafts = {one.item: _Draft(None, {}, set()) for _, one in moving}
        for record, one in moving:
            drafts[one.item].put(dict.fromkeys(dict(record["properties"])), dict.fromkeys(record["labels"], False))
        self._send(drafts)

    def give_back(self) -> None:
        """Put each waiting annotation on what stands for its item in today's graph."""
        waiting = waiting_annotations(self._history)
        successors = find_successors(self._graph, [one.place for one in waiting])
        wanted = [(one, [whole] if whole else parts) for one, (whole, parts) in zip(waiting, successors, strict=True)]
        work = [(one, items) for one, items in wanted if set(one.loans) != {item.id for item in items}]
        drafts = self._read(
            {item.id: item.ends for _, items in work for item in items}
            | {borrower: loan["ends"] for one, _ in work for borrower, loan in one.loans.items()}
        )
        for annotation, _ in work:
            while annotation.loans:
                borrower, loan = annotation.loans.popitem()
                if borrower in drafts:
                    drafts[borrower].take_off(annotation, loan)
        gifts = [(annotation, item) for annotation, items in work for item in items if item.id in drafts]
        # The first value stays: a person's edit of the item's own, then its own, then the newest of the others.
        gifts.sort(key=lambda gift: (gift[1].id not in gift[0].supersedes, gift[1].id != gift[0].item))
        for annotation, item in gifts:
            self._give(annotation, item, drafts[item.id])
        self._send(drafts)
        save_annotations(self._history, (annotation for annotation, _ in work))

    def _give(self, annotation: Annotation, item: Item, draft: _Draft) -> None:
        """A value that is there is never overwritten."""
        new = {name: value for name, value in annotation.properties.items() if name not in draft.properties}
        labels = [label for label in annotation.labels if label not in draft.labels]
        draft.put(new, dict.fromkeys(labels, True))
        clashes = {
            name: value for name, value in annotation.properties.items() if not _same(draft.properties[name], value)
        }
        if item.id == annotation.item:
            annotation.properties, annotation.labels, annotation.is_settled = clashes, [], True
        else:
            annotation.loans[item.id] = Loan(ends=item.ends, properties=list(new), labels=labels)
        self._outcome.annotations_kept.pop(annotation.item, None)
        self._outcome.annotations_given[item.id] = item.place
        if clashes:
            self._outcome.annotations_clashing[annotation.item] = annotation.place

    def _own(self, record: neo4j.Record, place: Place) -> Annotation:
        """What is on the item, less what it has only borrowed."""
        properties = {name: encoded(value) for name, value in record["properties"]}
        draft = _Draft(None, properties, set(record.get("labels", ())))
        supersedes = []
        for lender in self._lenders.get(record["id"], ()):
            loan = lender.loans[record["id"]]
            draft.take_off(lender, loan)
            if any(name in draft.properties for name in loan["properties"]):
                supersedes.append(lender.item)
        return Annotation(record["id"], place, draft.properties, sorted(draft.labels), supersedes)

    def _keep(self, annotations: Iterable[Annotation]) -> None:
        changed = []
        for annotation in annotations:
            for lender in self._lenders.pop(annotation.item, ()):
                del lender.loans[annotation.item]
                changed.append(lender)
            if not annotation.properties and not annotation.labels:
                continue
            # One is there already if a load was cut off between keeping and deleting.
            kept = self._waiting.setdefault(annotation.item, annotation)
            kept.properties |= annotation.properties
            kept.labels = sorted({*kept.labels, *annotation.labels})
            changed.append(kept)
            self._outcome.annotations_kept[annotation.item] = annotation.place
        save_annotations(self._history, changed)

    def _read(self, ends_by_id: dict[str, list[str] | None]) -> dict[str, _Draft]:
        work = ((cypher.read_items(bool(ends)), {"id": key, "ends": ends}) for key, ends in ends_by_id.items())
        return {
            record["id"]: _Draft(
                ends_by_id[record["id"]],
                {name: encoded(value) for name, value in record["properties"].items()},
                set(record["labels"]),
            )
            for query, rows in batches(work)
            for record in self._database.read(query, rows=rows)
        }

    def _send(self, drafts: dict[str, _Draft]) -> None:
        work = []
        for key, draft in drafts.items():
            if draft.changed_properties or draft.changed_labels:
                labels = sorted(draft.changed_labels)
                added, removed = ([one for one in labels if draft.changed_labels[one] is on] for on in (True, False))
                properties = {name: decoded(value) for name, value in draft.changed_properties.items()}
                row = {"id": key, "ends": draft.ends, "properties": properties}
                work.append((cypher.annotate(bool(draft.ends), added, removed), row))
        for query, rows in batches(work):
            if self._database.count(query, rows=rows) < len(rows):
                raise ChangedMeanwhile


def _same(one: Any, other: Any) -> bool:
    """Not ==, for which 1 is true and NaN is not itself."""
    return json.dumps(one) == json.dumps(other)
