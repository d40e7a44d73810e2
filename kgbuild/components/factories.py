"""The entry points. Every spaCy process in the environment imports this, so the components load only when built."""

from collections.abc import Callable
from importlib.metadata import version
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import registry

from kgbuild.components.relations import relations
from kgbuild.model.limits import MAX_PAIRS, MIN_ENTITY_SCORE, PASSAGE_CHARS

Component = Callable[[Doc], Doc]

_MODEL = {"model": "medical", "device": "auto"}

Doc.set_extension("relations", getter=relations, force=True)


def _require_kgbuild(nlp: Language) -> None:
    """`spacy package` finds by itself only the dependencies that setuptools built."""
    requirements = nlp.meta.setdefault("requirements", [])
    if not any(requirement.startswith("kgbuild") for requirement in requirements):
        requirements.append(f"kgbuild>={version('kgbuild')}")


def _saveable(nlp: Language, kind: Callable[..., Component], **settings: Any) -> Component:
    from kgbuild.components.saving import SaveableComponent

    _require_kgbuild(nlp)
    return SaveableComponent(kind, **settings)


def _stage(nlp: Language, kind: Callable[..., Component], **settings: Any) -> Component:
    from kgbuild.components.handover import handover_of

    return _saveable(nlp, kind, handover=handover_of(nlp), **settings)


@registry.tokenizers.register("kgbuild.CharacterTokenizer.v1")  # type: ignore[untyped-decorator]
def character_tokenizer() -> Callable[[Language], Callable[[str], Doc]]:
    from kgbuild.components.characters import CharacterTokenizer

    return lambda nlp: CharacterTokenizer(nlp.vocab)


@registry.architectures.register("kgbuild.TransformerModel.v1")  # type: ignore[untyped-decorator]
def transformer_model(
    name: str, get_spans: Callable[..., Any], frozen_layers: int = 0, learn_rate_factor: float = 1.0
) -> Any:
    from kgbuild.components.transformer_model import EncoderModel

    return EncoderModel(name, get_spans, frozen_layers, learn_rate_factor)


@Language.factory("kg_sentences", assigns=["token.is_sent_start"])
def kg_sentences(nlp: Language, name: str) -> Component:
    from kgbuild.components.sentences import mark_sentences

    return mark_sentences


@Language.factory("kg_passages", default_config={**_MODEL, "max_chars": PASSAGE_CHARS})
def kg_passages(nlp: Language, name: str, model: str, device: str, max_chars: int) -> Component:
    from kgbuild.components.stages import PassageCutter

    return _stage(nlp, PassageCutter, model=model, device=device, passage_chars=max_chars)


@Language.factory(
    "kg_entities",
    default_config={**_MODEL, "min_score": MIN_ENTITY_SCORE},
    assigns=["doc.spans", "doc.ents"],
    retokenizes=True,
)
def kg_entities(nlp: Language, name: str, model: str, device: str, min_score: float) -> Component:
    from kgbuild.components.stages import EntityFinder

    return _stage(nlp, EntityFinder, model=model, device=device, min_entity_score=min_score)


@Language.factory("kg_terms", default_config={"model": "medical"}, assigns=["doc.spans", "doc.ents"], retokenizes=True)
def kg_terms(nlp: Language, name: str, model: str, terms: str) -> Component:
    from kgbuild.components.rules import TermAdder

    return _saveable(nlp, TermAdder, model=model, terms=terms)


@Language.factory(
    "kg_pairs", default_config={**_MODEL, "relations": None, "max_pairs": MAX_PAIRS}, requires=["doc.spans"]
)
def kg_pairs(nlp: Language, name: str, model: str, device: str, relations: str | None, max_pairs: int) -> Component:
    from kgbuild.components.stages import PairLister

    return _stage(nlp, PairLister, model=model, device=device, relations=relations, max_pairs=max_pairs)


@Language.factory(
    "sef_bert",
    default_config={**_MODEL, "relations": None, "threshold": None, "label_map": {}, "assertion_cues": "assertion"},
    assigns=["doc._.relations"],
)
def sef_bert(
    nlp: Language,
    name: str,
    model: str,
    device: str,
    relations: str | None,
    threshold: float | None,
    label_map: dict[str, str],
    assertion_cues: str | None,
) -> Component:
    from kgbuild.components.handover import handover_of
    from kgbuild.components.stages import RelationLabeller

    handover_of(nlp).has_taker = True
    return _stage(
        nlp,
        RelationLabeller,
        model=model,
        device=device,
        relations=relations,
        threshold=threshold,
        label_map=label_map,
        assertion_cues=assertion_cues,
    )


@Language.factory(
    "sef_bert_listener",
    default_config={"upstream": "*", "threshold": 0.4, "learn_rate_factor": 10.0},
    requires=["doc.ents"],
    assigns=["doc._.relations"],
    default_score_weights={"rel_f": 1.0, "rel_p": 0.0, "rel_r": 0.0},
)
def sef_bert_listener(nlp: Language, name: str, upstream: str, threshold: float, learn_rate_factor: float) -> Component:
    from kgbuild.components.listener import RelationListener

    _require_kgbuild(nlp)
    return RelationListener(nlp.vocab, name, upstream, threshold, learn_rate_factor)


@Language.factory("kg_assertion", default_config={"cues": "assertion"}, requires=["doc._.relations"])
def kg_assertion(nlp: Language, name: str, cues: str) -> Component:
    from kgbuild.components.rules import AssertionMarker

    return _saveable(nlp, AssertionMarker, cues=cues)
