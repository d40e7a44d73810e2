"""Labelled records as a `.spacy` file, for `spacy train` and `spacy evaluate`."""

import re
from collections import defaultdict
from itertools import product
from pathlib import Path
from random import Random

from spacy.tokens import Doc, DocBin
from spacy.util import filter_spans
from spacy.vocab import Vocab

from kgbuild.components.annotations import Annotations
from kgbuild.components.characters import CharacterTokenizer
from kgbuild.components.relations import span_at
from kgbuild.components.spans import ENTITIES
from kgbuild.core.files import write_file
from kgbuild.core.schema import Schema
from kgbuild.core.terminal import say
from kgbuild.datasets.labelled import Sample
from kgbuild.datasets.reading import read_records
from kgbuild.extraction.findings import Finding
from kgbuild.model.limits import PASSAGE_CHARS
from kgbuild.training.augmentation.samples import epoch_samples
from kgbuild.training.data.align import Labelled, labels_of, named_mentions
from kgbuild.training.data.records import parts_of
from kgbuild.training.recipe import Augmentation

_LIKE_DOCUMENTS = Augmentation(move_topic=0.25, join=0.5, parallel_clauses=0.2, empty_passages=0.08)
_INSIDE_A_WORD = re.compile("(?<=[A-Za-z])(?=[A-Za-z])|(?<=[0-9])(?=[0-9])")


def convert(source: Path, target: Path, schema: Schema, augment: bool, encoding: str | None = None) -> None:
    records = [
        part
        for record in read_records(source, schema, encoding)
        for part in parts_of(record, PASSAGE_CHARS)
        if part.text.strip()
    ]
    samples = epoch_samples(records, _LIKE_DOCUMENTS if augment else Augmentation(), PASSAGE_CHARS, Random(0))
    docs, tokenizer, n_lost = DocBin(store_user_data=True), CharacterTokenizer(Vocab()), 0
    for sample in samples:
        doc = tokenizer("".join(part.text for part in sample))
        n_lost += _label(doc, sample, schema)
        docs.add(doc)
    target.parent.mkdir(parents=True, exist_ok=True)
    write_file(target, docs.to_bytes())
    say(f"{len(docs):,} Docs in {target}. {n_lost:,} triples are left out, as a name is not in the text.")
    if any(record.qualifiers for record in records):
        say("Qualifiers are left out, as `spacy train` does not teach them. `kgbuild train` does.")


def _label(doc: Doc, sample: Sample, schema: Schema) -> int:
    """Returns how many triples found no place. Where the data has no offsets, the closest two mentions are related."""
    edges = set(range(len(doc) + 1)) - {match.start() for match in _INSIDE_A_WORD.finditer(doc.text)}
    mentions = [m for m in named_mentions(sample, schema, edges, edges) if m.name == m.name.strip()]
    places = defaultdict[Labelled, list[tuple[int, int]]](list)
    for label, mention in zip(labels_of(sample, mentions), mentions, strict=True):
        places[label].append(mention.place)
    triples = dict.fromkeys((index, t) for index, part in enumerate(sample) for t in part.triples)
    found, types = [], {mention.place: mention.types[0] for mention in mentions if mention.types}
    for index, triple in triples:
        ends = [places[index, end.name, end.start] for end in triple.ends]
        for own, kind in zip(ends, schema.relations[triple.predicate][0], strict=True):
            types = dict.fromkeys(own, kind) | types
        if closest := min(product(*ends), key=lambda pair: abs(pair[0][0] - pair[1][0]), default=None):
            subject, obj = closest
            finding = Finding(subject, types[subject], triple.predicate, obj, types[obj], 1, (0, len(doc)))
            found.append(finding._replace(assertion="negated") if triple.denied else finding)
    spans = [span_at(doc, mention.place, types.get(mention.place, schema.types[0])) for mention in mentions]
    doc.spans[ENTITIES] = spans
    is_partial = not all(part.complete for part in sample)
    doc.set_ents(filter_spans(spans), default="missing" if is_partial else "outside")
    Annotations(doc).update(partial=is_partial, labels_denials=all(part.labels_denials for part in sample))
    Annotations(doc).set_findings(found)
    return len(triples) - len(found)
