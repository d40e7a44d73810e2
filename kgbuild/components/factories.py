"""The entry points. Every spaCy process in the environment imports this, so the components load only when built."""

from collections.abc import Callable
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import registry

from kgbuild.components.annotations import relations

Component = Callable[[Doc], Doc]

_MODEL = {"model": "medical", "device": "auto"}

Doc.set_extension("relations", getter=relations, force=True)


@registry.tokenizers.register("kgbuild.CharacterTokenizer.v1")  # type: ignore[untyped-decorator]
def character_tokenizer() -> Callable[[Language], Callable[[str], Doc]]:
    from kgbuild.components.characters import CharacterTokenizer

    return lambda nlp: CharacterTokenizer(nlp.vocab)


@Language.factory("kg_sentences", assigns=["token.is_sent_start"])
def kg_sentences(nlp: Language, name: str) -> Component:
    from kgbuild.components.sentences import mark_sentences

    return mark_sentences


@Language.factory("kg_passages", default_config={**_MODEL, "max_chars": 300})
def kg_passages(nlp: Language, name: str, model: str, device: str, max_chars: int) -> Component:
    from kgbuild.components.passages import PassageCutter
    from kgbuild.components.runtime import shared_runtime

    return PassageCutter(shared_runtime(model, device), max_chars)


@Language.factory(
    "kg_entities", default_config={**_MODEL, "min_score": 0.2}, assigns=["doc.spans", "doc.ents"], retokenizes=True
)
def kg_entities(nlp: Language, name: str, model: str, device: str, min_score: float) -> Component:
    from kgbuild.components.entities import EntityFinder
    from kgbuild.components.runtime import shared_runtime

    return EntityFinder(shared_runtime(model, device), min_score)


@Language.factory("kg_terms", default_config={"model": "medical"}, assigns=["doc.spans", "doc.ents"], retokenizes=True)
def kg_terms(nlp: Language, name: str, model: str, terms: str) -> Component:
    from kgbuild.components.terms import TermMatcher
    from kgbuild.corpus.lexicon import read_terms
    from kgbuild.model.manifest import locate_model, read_manifest

    return TermMatcher(read_terms(Path(terms), read_manifest(locate_model(model)).labels))


@Language.factory("kg_pairs", default_config={**_MODEL, "relations": None, "max_pairs": 4000}, requires=["doc.spans"])
def kg_pairs(nlp: Language, name: str, model: str, device: str, relations: str | None, max_pairs: int) -> Component:
    from kgbuild.components.pairs import PairEnumerator
    from kgbuild.components.runtime import shared_runtime

    return PairEnumerator(shared_runtime(model, device), relations, max_pairs)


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
    from kgbuild.components.assertion import AssertionMarker
    from kgbuild.components.pairs import PairEnumerator
    from kgbuild.components.runtime import shared_runtime
    from kgbuild.components.sef_bert import RelationLabeller

    pairs = PairEnumerator(shared_runtime(model, device), relations, label_map=label_map)
    return RelationLabeller(pairs, threshold, AssertionMarker(assertion_cues) if assertion_cues else None)


@Language.factory("kg_assertion", default_config={"cues": "assertion"}, requires=["doc._.relations"])
def kg_assertion(nlp: Language, name: str, cues: str) -> Component:
    from kgbuild.components.assertion import AssertionMarker

    return AssertionMarker(cues)
