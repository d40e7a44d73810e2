"""What `sef_bert_listener` learns from labelled Docs, and the gradient that it hands back to the transformer."""

from collections.abc import Sequence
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
from kgbuild.extraction.work import Work
from kgbuild.model.candidates import Mention
from kgbuild.text.spelling import simplified
from kgbuild.training.data.align import Example
from kgbuild.training.losses.pair_loss import PairWeights, pair_loss, pair_targets


def facts_of(doc: Doc) -> set[tuple[str, str, str]]:
    annotations = Annotations(doc)
    text = simplified(annotations.text)
    return {
        (text[slice(*found.subject)], found.predicate, text[slice(*found.object)]) for found in annotations.findings()
    }


def labelled_and_guessed(example: training.Example) -> list[Mention]:
    """Most data labels only names that have a relation. A head that met no others would relate any two."""
    guessed, labelled = (entities_of(Annotations(doc)) for doc in (example.predicted, example.reference))
    return sorted({mention[:2]: mention for mention in (*guessed, *labelled)}.values())


def docs_loss(head: nn.Module, schema: Schema, labelled: Sequence[tuple[Doc, Work]]) -> Tensor:
    """Each Doc comes with its pairs listed. The loss is a mean over the Docs, as the entity recogniser's is."""
    states, targets = [], []
    for doc, work in labelled:
        triples, complete = tuple(Triple(*fact) for fact in facts_of(doc)), not Annotations(doc).get("partial")
        for passage, (mentions, _, _) in zip(work.encoded, work.candidates, strict=True):
            text = passage.text
            example = Example((Record(text, triples, complete),), [len(text)], text, passage.pieces, mentions)
            states.append(passage.states)
            targets.append(pair_targets(example, mentions, schema))
    if not targets:
        return torch.zeros((), requires_grad=True)
    return pair_loss(head, pad_sequence(states, batch_first=True), targets, PairWeights()) / len(labelled)


def gradient_of(output: Any, windows: Tensor) -> Any:
    """As the `TransformerData` that the transformer expects for its `output`."""
    gradient = torch.zeros_like(windows) if windows.grad is None else windows.grad
    return TransformerData(output.wordpieces, ModelOutput(last_hidden_state=torch2xp(gradient)), output.align)
