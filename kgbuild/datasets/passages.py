"""The passages format: a paragraph, the headings above it, and its facts, of which some may be denied."""

from typing import Any

from pydantic import BaseModel, Field

from kgbuild.datasets.cmeie import Labelled, TextLine
from kgbuild.datasets.items import parsed
from kgbuild.datasets.labelled import Record
from kgbuild.documents.outline.context import headings_to_read

_LONGEST_HEADING = 40


class _Fact(Labelled):
    denied: bool = False


class _Passage(BaseModel):
    headings: list[str] = Field(default_factory=list)
    body: str

    @property
    def text(self) -> str:
        """As the model reads it."""
        path = [title.strip() for title in self.headings if title.strip()]
        titles = [title[:_LONGEST_HEADING] for title in headings_to_read(path).values()]
        return "@".join(part.replace("@", " ") for part in (*titles, self.body))


class _LabelledPassage(_Passage):
    facts: list[_Fact]


def read_item(item: Any, source: str) -> Record:
    passage = parsed(item, _LabelledPassage, source)
    triples = tuple(fact.triple() for fact in passage.facts)
    text = passage.text
    return Record(text, triples, source=source, labels_denials=True, body_start=len(text) - len(passage.body))


def read_text(item: Any, source: str) -> str:
    """The text of a passage, or of any item that has a `text`."""
    if isinstance(item, dict) and "body" in item and "text" not in item:
        return parsed(item, _Passage, source).text
    return parsed(item, TextLine, source).text
