"""A pipeline file: the extractor's settings. Reading and checking it loads no model."""

import hashlib
from dataclasses import dataclass
from functools import cached_property
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from pydantic import Field

from kgbuild.core.files import file_digest
from kgbuild.core.json_text import to_json
from kgbuild.core.schema import Schema, locate_schema
from kgbuild.core.settings import Settings, bundled_yaml, locate_yaml, read_settings
from kgbuild.documents.outline.heading_words import heading_words_file
from kgbuild.extraction.assertion.cues import load_cues, locate_cues
from kgbuild.model.limits import MAX_PAIRS, MIN_ENTITY_SCORE, PASSAGE_CHARS
from kgbuild.model.manifest import Manifest, bundled_models, locate_model, model_digest, read_manifest
from kgbuild.user_tables.lexicon import read_terms

if TYPE_CHECKING:
    from kgbuild.extraction.extractor import Extractor
    from kgbuild.model.interface import Model


class PipelineFile(Settings):
    """`pipelines/medical.yaml` explains each key."""

    model: str = "medical"
    segmenter: Literal["char", "jieba"] = "char"
    passage_chars: int = Field(PASSAGE_CHARS, ge=60, le=380)
    min_entity_score: float = Field(MIN_ENTITY_SCORE, ge=0.01, le=1)
    max_pairs: int = Field(MAX_PAIRS, ge=1)
    assertion_cues: str = "assertion"
    schema_name: str | None = Field(None, alias="schema")
    terms: str | None = None
    aliases: str | None = None


@dataclass(frozen=True)
class Pipeline:
    """A pipeline file with everything that it names found and checked."""

    settings: PipelineFile
    model: str
    """A bundled name or an absolute path, like `cues` and `schema`: another machine has its own bundled files."""
    manifest: Manifest
    cues: str
    schema: str | None
    terms: Path | None
    aliases: Path | None
    encoding: str | None = None
    """Of the term list, where it is in doubt."""

    @cached_property
    def narrowed_schema(self) -> Schema:
        return self.manifest.narrowed(self.schema)

    def describe(self) -> dict[str, Any]:
        """All that decides a document's statements. Files count by content; aliases and the device not at all."""
        files = {"cues": locate_cues(self.cues), "headings": heading_words_file(), "terms": self.terms}
        return {
            "kgbuild": version("kgbuild"),
            "model": model_digest(locate_model(self.model)),
            "schema": hashlib.sha256(to_json(self.narrowed_schema.for_extraction()).encode()).hexdigest(),
            **self.settings.model_dump(include={"passage_chars", "min_entity_score", "max_pairs"}),
            **{name: file_digest(path) for name, path in files.items() if path},
        }

    def extractor(self, model: "Model", min_score: float | None = None) -> "Extractor":
        """`min_score` is the lowest score of a relation, by default the model's for best F1."""
        from kgbuild.extraction.extractor import Extractor
        from kgbuild.extraction.terms import TermMatcher

        return Extractor(
            model,
            self.manifest.thresholds.best_f1 if min_score is None else min_score,
            self.narrowed_schema,
            self.settings.passage_chars,
            self.settings.min_entity_score,
            self.settings.max_pairs,
            terms=TermMatcher(self.terms, model.schema, self.encoding) if self.terms else None,
            cues=load_cues(self.cues),
            min_qualifier_scores=self.manifest.thresholds.qualifiers or {},
        )


def load_pipeline(
    name: str = "medical", model: str | None = None, terms: Path | None = None, encoding: str | None = None
) -> Pipeline:
    """The arguments after `name` override the file's keys."""
    path = locate_yaml(name, "pipeline", "pipelines").resolve()
    settings, base = read_settings(path, PipelineFile), path.parent
    model_name = model or settings.model
    folder = locate_model(model_name, Path() if model else base)

    def beside(written: str | None) -> Path | None:
        return (base / written).resolve() if written else None

    cues, schema = settings.assertion_cues, settings.schema_name
    if cues not in bundled_yaml("pipelines/cues"):
        cues = str(locate_cues(cues, base))
    if schema and schema not in bundled_yaml("pipelines/schemas"):
        schema = str(locate_schema(schema, base))
    pipeline = Pipeline(
        settings=settings,
        model=model_name if model_name in bundled_models() else str(folder.resolve()),
        manifest=read_manifest(folder),
        cues=cues,
        schema=schema,
        terms=terms.resolve() if terms else beside(settings.terms),
        aliases=beside(settings.aliases),
        encoding=encoding,
    )
    load_cues(cues)
    pipeline.manifest.narrowed(schema)
    if pipeline.terms:
        read_terms(pipeline.terms, pipeline.manifest.labels, encoding)
    return pipeline
