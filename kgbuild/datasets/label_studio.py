"""Label Studio's JSON export of a project with Labels and Relations."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Literal

from pydantic import BaseModel, Field

from kgbuild.core.errors import KgbuildError
from kgbuild.core.statements import Range
from kgbuild.datasets.items import parsed
from kgbuild.datasets.labelled import Entity, Record, Triple, entity_at, relating
from kgbuild.datasets.offsets import Ruler, code_points, crlf_as_one, same_name, utf16
from kgbuild.datasets.omissions import Omissions, stretch, with_doubts

# It counts code points, but older versions counted as JavaScript does.
_UNITS = (code_points, utf16, crlf_as_one(code_points), crlf_as_one(utf16))
_ADDRESS = re.compile(r"(?:[a-z0-9-]+://|/data/)\S+")


class _Selection(BaseModel):
    start: int = Field(ge=0)
    end: int
    text: str | None = None
    labels: list[str] | None = None

    @property
    def name(self) -> str:
        """A line end in it is saved as a backslash and an n."""
        return (self.text or "").replace("\\n", "\n")

    def fits(self, ruler: Ruler) -> bool:
        found = ruler.read(self.start, self.end)
        return bool(found.strip()) and (not self.text or same_name(found, self.name) or same_name(found, self.text))


class _Region(BaseModel):
    id: str
    value: _Selection


class _Link(BaseModel):
    from_id: str
    to_id: str
    direction: Literal["right", "left", "bi"] = "right"
    labels: list[str] | None = None


class _Annotation(BaseModel):
    result: list[dict[str, Any]]
    was_cancelled: bool = False
    ground_truth: bool = False


class _Task(BaseModel):
    data: dict[str, Any]
    annotations: list[_Annotation]


def read_items(items: Iterable[tuple[str, Any]], omissions: Omissions) -> Iterator[Record]:
    """Of each task, the annotation marked as ground truth, or else the last."""
    for source, item in items:
        task = parsed(item, _Task, source)
        finished = sorted((one for one in task.annotations if not one.was_cancelled), key=lambda one: one.ground_truth)
        if finished:
            omissions.add("Further annotations of a task, left out", source, len(finished) - 1)
            yield from _records(task.data, finished[-1].result, source, omissions)
        else:
            omissions.add("Tasks that were skipped or never submitted, left out", source)


def _records(
    data: dict[str, Any], results: list[dict[str, Any]], source: str, omissions: Omissions
) -> Iterator[Record]:
    others = [str(result.get("type")) for result in results if result.get("type") not in ("labels", "relation")]
    if spans := [kind for kind in others if kind.endswith("labels")]:
        raise KgbuildError(f"{source}: {spans[0]} cannot be read. Label plain text, with the tags Text and Labels.")
    omissions.add("Results that are neither regions nor arrows, such as choices, left out", source, len(others))
    regions = [parsed(result, _Region, source) for result in results if result.get("type") == "labels"]
    selections = [region.value for region in regions]
    text = _text(data, selections, source)
    rulers = sorted((Ruler(text, unit) for unit in _UNITS), key=lambda ruler: -_n_fitting(selections, ruler))

    entities, doubts = dict[str, Entity](), list[Range]()
    for region in regions:
        value = region.value
        kind = value.labels[0] if value.labels else None
        place = next((ruler.place(value.start, value.end) for ruler in rulers if value.fits(ruler)), None)
        if not place:
            omissions.add("Regions that are not at their offsets, and cannot be learnt", source)
            doubts.append((0, len(text)))
        if (name := text[slice(*place)] if place else value.name).strip():
            entities.setdefault(region.id, entity_at(name, kind, place[0] if place else value.start))

    triples: list[Triple] = []
    for link in (parsed(result, _Link, source) for result in results if result.get("type") == "relation"):
        if link.from_id not in entities or link.to_id not in entities:
            omissions.add("Arrows with no region at one end, left out", source)
            doubts.append((0, len(text)))
            continue
        ends = entities[link.from_id], entities[link.to_id]
        if not link.labels:
            omissions.add("Arrows with no label, left out", source)
            doubts.append(stretch(*ends))
        directed = {"right": [ends], "left": [ends[::-1]], "bi": [ends, ends[::-1]]}[link.direction]
        triples += [relating(subject, label, obj) for subject, obj in directed for label in link.labels or ()]
    return with_doubts(Record(text, tuple(triples), entities=tuple(entities.values()), source=source), doubts)


def _n_fitting(selections: Sequence[_Selection], ruler: Ruler) -> int:
    return sum(selection.fits(ruler) for selection in selections)


def _text(data: dict[str, Any], selections: Sequence[_Selection], source: str) -> str:
    """The export does not say which field was shown: the one that holds the regions, then `text`, then the longest."""
    texts = {key: value for key, value in data.items() if isinstance(value, str)}
    if not texts:
        raise KgbuildError(f"{source}: the task's data has no field of text.")

    def likelihood(key: str) -> tuple[int, bool, int]:
        n_fitting = max(_n_fitting(selections, Ruler(texts[key], unit)) for unit in _UNITS)
        return n_fitting, key == "text", len(texts[key])

    text = texts[max(texts, key=likelihood)]
    if text.isascii() and _ADDRESS.fullmatch(text):
        raise KgbuildError(f"{source}: the task has only the address of its text. Import the texts themselves.")
    return text
