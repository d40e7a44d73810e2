"""A record in other words, so that the wording decides a relation, and not what is known of its names or headings."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from random import Random

from kgbuild.core.schema import Schema
from kgbuild.datasets.labelled import Record, by_name, renamed, reworded, split_headings, with_text
from kgbuild.training.data.align import possible_types

_TOPIC = re.compile(r"([^@。，]{1,30})@")
_LONGEST_NAME = 14
_SWAPPED = 0.6

_Kind = tuple[str, frozenset[str]]
"""A name's type, and the predicates that it is the object of."""


def split_topic(record: Record) -> tuple[str, str]:
    """For a record under at most one heading. CMeIE repeats that before each sentence."""
    match = _TOPIC.match(record.text)
    return (match[1], record.text.replace(match[0], "")) if match else ("", record.text)


def has_many_headings(record: Record) -> bool:
    return split_headings(record.text)[0].count("@") > 1


def move_topic(record: Record, random: Random) -> Record:
    """Drop the `topic@` prefix, or work it into the text, or give one to a record that has none."""
    if has_many_headings(record):
        return record
    record = by_name(record)
    topic, body = split_topic(record)
    if not topic:
        leading = [triple.subject for triple in record.triples if triple.subject_type != triple.object_type]
        return replace(record, text=f"{leading[0]}@{body}") if len(set(leading)) == 1 else record
    return with_text(record, body if topic in body else led_by(topic, body, random))


def led_by(topic: str, text: str, random: Random) -> str:
    """`text` with `topic` as its first words. A subheading, marked by #, cannot run on from them."""
    glue = ("：", " ") if text.lstrip().startswith("#") else ("", "", "", "：", " ", "的")
    return topic + random.choice(glue) + text.lstrip("#* ")


def vary_headings(record: Record, random: Random) -> Record:
    """Headings outside the first that holds a name may go, and the last one may run into the text."""
    headings, body = split_headings(record.text)
    titles, names = headings.split("@")[:-1], [entity.name for entity in record.all_entities]
    names += [qualifier.text for qualifier in record.qualifiers]
    n_outer = next((depth for depth, title in enumerate(titles) if any(name in title for name in names)), 0)
    titles = titles[random.randint(0, n_outer) :]
    if titles and random.random() < 0.2:
        body = titles.pop() + random.choice((" ", " ", "：")) + body
    return with_text(record, "@".join([*titles, body])) if headings else record


def with_names(record: Record, names: Mapping[str, str]) -> Record:
    """The record with other names, in its text and in its labels."""
    record = by_name(record)
    every_name = {entity.name for entity in record.all_entities if entity.name}
    pattern = "|".join(map(re.escape, sorted(every_name, key=lambda name: (-len(name), name))))
    swapped = reworded(renamed(record, names), partial(re.sub, pattern, lambda match: names.get(match[0], match[0])))
    return with_text(swapped, swapped.text)


class NameSwapper:
    """Puts other records' names of the same type in place of a record's own.

    An object is swapped only for an object of the same predicates, as only its name tells a scan from a blood test.
    """

    def __init__(self, records: Iterable[Record], schema: Schema) -> None:
        self._schema, self._names = schema, defaultdict[_Kind, list[str]](list)
        for record in records:
            for name, kind in self._swappable(record).items():
                self._names[kind].append(name)

    def __call__(self, record: Record, random: Random) -> Record:
        names: dict[str, str] = {}
        for name, kind in self._swappable(record).items():
            other = random.choice(self._names[kind] or [name])
            if random.random() < _SWAPPED and other not in record.text and other not in names.values():
                names[name] = other
        return with_names(record, names) if names else record

    def _swappable(self, record: Record) -> dict[str, _Kind]:
        """Names of one sure type. Not those of which one holds another, or that are related to their own kind.

        Whether two names are synonyms, or one is a kind of the other, rests on the names themselves.
        """
        types = possible_types(record, self._schema)
        bound = {n for t in record.triples if types[t.subject] == types[t.object] for n in (t.subject, t.object)}
        return {
            name: (min(kinds), frozenset(t.predicate for t in record.triples if t.object == name))
            for name, kinds in types.items()
            if len(kinds) == 1 and 0 < len(name) <= _LONGEST_NAME and name not in bound and not record.rejected
            if not any(other != name and (other in name or name in other) for other in types)
        }
