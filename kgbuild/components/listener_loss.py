"""What `sef_bert_listener` learns from labelled Docs, and the gradient that it hands back to the transformer."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import torch
from spacy import training
from spacy.tokens import Doc
from spacy_transformers.data_classes import TransformerData
from thinc.api import torch2xp
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence
from transformers.utils.generic import ModelOutput

from kgbuild.components.annotations import Annotations
from kgbuild.components.spans import entities_of
from kgbuild.core.schema import Schema
from kgbuild.datasets.labelled import Record, Triple
from kgbuild.evaluation.metrics import Fact
from kgbuild.evaluation.records import stated_facts
from kgbuild.extraction.work import Work
from kgbuild.model.candidates import Mention
from kgbuild.text.spelling import simplified
from kgbuild.training.data.align import Example
from kgbuild.training.data.labels import batch_labels
from kgbuild.training.losses.pairs import joinable_types, pairs_among
from kgbuild.training.losses.relations import Costs, relation_loss


def record_of(doc: Doc) -> Record:
    annotations = Annotations(doc)
    text = simplified(annotations.text)
    triples = dict.fromkeys(
        Triple(text[slice(*one.subject)], one.predicate, text[slice(*one.object)], denied=one.assertion == "negated")
        for one in annotations.findings()
    )
    complete, labels_denials = not annotations.get("partial"), bool(annotations.get("labels_denials"))
    return Record(text, tuple(triples), complete, labels_denials=labels_denials)


def facts_to_score(example: training.Example) -> tuple[set[Fact], set[Fact]]:
    """The labelled and the predicted. Where denials are labelled, a denied fact is neither."""
    labelled, predicted = record_of(example.reference), record_of(example.predicted)
    return stated_facts(labelled), {t[:3] for t in predicted.triples if not (t.denied and labelled.labels_denials)}


def labelled_and_guessed(example: training.Example) -> list[Mention]:
    """Most data labels only names that have a relation. A head that met no others would relate any two."""
    guessed, labelled = (entities_of(Annotations(doc)) for doc in (example.predicted, example.reference))
    return sorted({mention[:2]: mention for mention in (*guessed, *labelled)}.values())


def docs_loss(head: nn.Module, schema: Schema, labelled: Sequence[tuple[Doc, Work]]) -> Tensor:
    """Each Doc comes with its pairs listed. The loss is a mean over the Docs, as the entity recogniser's is."""
    states, examples = [], []
    for doc, work in labelled:
        record = record_of(doc)
        for passage, candidates in zip(work.encoded, work.candidates, strict=True):
            parts, text = (replace(record, text=passage.text),), passage.text
            examples.append(Example(parts, [len(text)], text, passage.pieces, candidates.mentions))
            states.append(passage.states)
    if not examples:
        return torch.zeros((), requires_grad=True)
    device = states[0].device
    labels = batch_labels(examples, schema, device)
    pairs = pairs_among(labels, labels.first, labels.last, labels.types, joinable_types(schema, device))
    logits = head(pad_sequence(states, batch_first=True), pairs.batch).float()
    return relation_loss(logits, pairs, Costs(), None) / len(labelled)


def gradient_of(output: Any, windows: Tensor) -> Any:
    """As the `TransformerData` that the transformer expects for its `output`."""
    gradient = torch.zeros_like(windows) if windows.grad is None else windows.grad
    return TransformerData(output.wordpieces, ModelOutput(last_hidden_state=torch2xp(gradient)), output.align)
