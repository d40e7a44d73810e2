"""A pipeline file as a spaCy `Language`."""

from importlib.util import find_spec

import spacy
from spacy.language import Language

from kgbuild.components.saving import SaveableComponent
from kgbuild.core.errors import KgbuildError
from kgbuild.extraction.pipeline import Pipeline

_TOKENIZERS = {
    "char": {"@tokenizers": "kgbuild.CharacterTokenizer.v1"},
    "jieba": {"@tokenizers": "spacy.zh.ChineseTokenizer", "segmenter": "jieba"},
}


def build_language(pipeline: Pipeline, device: str) -> Language:
    settings, model = pipeline.settings, {"model": pipeline.model, "device": device}
    if settings.segmenter == "jieba" and not find_spec("jieba"):
        raise KgbuildError("The pipeline asks for the jieba segmenter. Install it with: pip install jieba")
    relations = {"relations": pipeline.schema}
    nlp = spacy.blank("zh", config={"nlp": {"tokenizer": _TOKENIZERS[settings.segmenter]}})
    nlp.max_length = 2**30
    nlp.add_pipe("kg_sentences")
    nlp.add_pipe("kg_passages", config={**model, "max_chars": settings.passage_chars})
    nlp.add_pipe("kg_entities", config={**model, "min_score": settings.min_entity_score})
    if pipeline.terms:
        nlp.add_pipe("kg_terms", config={"model": pipeline.model, "terms": str(pipeline.terms)})
    nlp.add_pipe("kg_pairs", config={**model, **relations, "max_pairs": settings.max_pairs})
    nlp.add_pipe("sef_bert", config={**model, **relations, "assertion_cues": None})
    nlp.add_pipe("kg_assertion", config={"cues": pipeline.cues})
    for _, component in nlp.pipeline:
        if isinstance(component, SaveableComponent):
            component.loaded()
    return nlp
