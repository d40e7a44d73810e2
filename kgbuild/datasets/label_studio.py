"""Label Studio's JSON export of a project with Labels and Relations."""

from typing import Any, Literal

from pydantic import BaseModel, Field

from kgbuild.core.errors import KgbuildError
from kgbuild.datasets.items import parsed
from kgbuild.datasets.labelled import Entity, Record, entity_at, relating


class _Selection(BaseModel):
    start: int = Field(ge=0)
    end: int
    text: str | None = None
    labels: list[str] = Field(min_length=1)


class _Region(BaseModel):
    id: str
    value: _Selection


class _Link(BaseModel):
    from_id: str
    to_id: str
    direction: Literal["right", "left", "bi"] = "right"
    labels: list[str] = Field(min_length=1)


class _Annotation(BaseModel):
    result: list[dict[str, Any]]
    was_cancelled: bool = False
    ground_truth: bool = False


class _Task(BaseModel):
    data: dict[str, Any]
    annotations: list[_Annotation]


def read_item(item: Any, source: str) -> Record | None:
    """The annotation marked as ground truth, or else the last. None for a task that nobody has finished."""
    task = parsed(item, _Task, source)
    finished = sorted((one for one in task.annotations if not one.was_cancelled), key=lambda one: one.ground_truth)
    if not finished:
        return None
    text, results = _text(task.data, source), finished[-1].result
    regions = [parsed(result, _Region, source) for result in results if result.get("type") == "labels"]
    entities = {region.id: _entity(text, region.value) for region in regions}
    triples = []
    for link in (parsed(result, _Link, source) for result in results if result.get("type") == "relation"):
        if unknown := [end for end in (link.from_id, link.to_id) if end not in entities]:
            raise KgbuildError(f"{source}: there is no labelled region {unknown[0]}.")
        ends = entities[link.from_id], entities[link.to_id]
        directed = {"right": [ends], "left": [ends[::-1]], "bi": [ends, ends[::-1]]}[link.direction]
        triples += [relating(subject, label, obj) for subject, obj in directed for label in link.labels]
    return Record(text, tuple(triples), entities=tuple(entities.values()), source=source)


def _text(data: dict[str, Any], source: str) -> str:
    texts = {key: value for key, value in data.items() if isinstance(value, str)}
    if "text" not in texts and len(texts) != 1:
        raise KgbuildError(f"{source}: the task's data needs a field named text, or just one field of text.")
    return texts.get("text", next(iter(texts.values())))


def _entity(text: str, selection: _Selection) -> Entity:
    """Some versions count as JavaScript does, where a rare hanzi or an emoji is two."""
    name, start = selection.text or text[selection.start : selection.end], selection.start
    if not text.startswith(name, start):
        start = len(text.encode("utf-16-le", "surrogatepass")[: 2 * start].decode("utf-16-le", "replace"))
    return entity_at(name, selection.labels[0], start)
