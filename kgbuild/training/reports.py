"""What a training run writes for people: the labels that it could not use, and the model's card."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import yaml

from kgbuild.core.errors import KgbuildError
from kgbuild.core.files import write_file
from kgbuild.core.json_text import to_json
from kgbuild.core.terminal import say
from kgbuild.model.manifest import Thresholds, read_manifest
from kgbuild.model.torch_model import NetworkModel
from kgbuild.training.data.align import align, learnable
from kgbuild.training.data.records import TrainingData, parts_of
from kgbuild.training.recipe import Recipe

CARD, UNALIGNED = "README.md", "unaligned.jsonl"
_MARK = "<!-- Written by kgbuild train. Remove this line to keep your changes. -->"
_RELATIONS = "## Relations"
_SHOWN = 3


def check_card(out: Path) -> None:
    if (out / CARD).exists() and not (out / CARD).read_bytes().startswith(_MARK.encode()):
        raise KgbuildError(f"Training would overwrite {out / CARD}. Move it, or choose another --out.")


def report_data(model: NetworkModel, data: TrainingData, out: Path) -> None:
    lost = []
    for record in (record for record in data.records if record.triples):
        examples = (align((part,), model.word_pieces, model.schema) for part in parts_of(record, model.max_chars))
        learnt = {triple[:3] for example in examples for triple in learnable(example)}
        stated = dict.fromkeys(triple[:3] for triple in record.triples)
        lost += [(record.source, *fact) for fact in stated if fact not in learnt]
    say(f"{len(data.records):,} records to train on, and {len(data.validation):,} to validate on.")
    if data.n_held_out:
        say(f"{data.n_held_out:,} records are left out, as the validation file has them too.")
    if not lost:
        (out / UNALIGNED).unlink(missing_ok=True)
        return
    fields = ("source", "subject", "predicate", "object")
    write_file(out / UNALIGNED, "".join(f"{to_json(dict(zip(fields, row, strict=True)))}\n" for row in lost))
    say(
        f"{len(lost):,} triples are left out: a name is not in the text or ends inside a word piece, "
        f"or the two are more than a passage apart. {out / UNALIGNED} lists them."
    )
    for source, *fact in lost[:_SHOWN]:
        say(f"  {source}: {' '.join(fact)}")


def write_card(
    out: Path, recipe: Recipe, data: TrainingData, epochs: str, scores: Mapping[str, float], warning: str | None
) -> None:
    """For the model that is in `out`."""
    manifest = read_manifest(out)
    schema, origin = data.schema, recipe.start_from or (recipe.teachers[0] if recipe.narrow else recipe.encoder)
    settings = recipe.model_dump(mode="json", by_alias=True, exclude_unset=True)
    lines = [
        _MARK,
        f"# {out.resolve().name}",
        "",
        f"A kgbuild model: a span-based entity finder and a SEF-BERT head, trained from `{origin}` for {epochs} epochs",
        f"on {len(data.records):,} records. The terms of that model and of the training data apply to it.",
        *(
            [f"It holds only an adapter, and needs `{manifest.base_encoder.name}` wherever it is used."]
            if manifest.base_encoder
            else []
        ),
        "",
        "## Figures",
        "",
        *([warning, ""] if warning else []),
        *(_figures(scores, len(data.validation), manifest.thresholds) if scores else []),
        _RELATIONS,
        "",
        "```",
        *(f"{name}: {', '.join(' → '.join(pair) for pair in pairs)}" for name, pairs in schema.relations.items()),
        "```",
        "",
        *([f"Qualifiers: {', '.join(schema.qualifiers)}.", ""] if schema.qualifiers else []),
        "## Recipe",
        "",
        "```yaml",
        yaml.safe_dump(settings, allow_unicode=True, sort_keys=False, default_flow_style=None) + "```",
    ]
    write_file(out / CARD, "\n".join(lines) + "\n")


def _figures(scores: Mapping[str, float], n_records: int, thresholds: Thresholds) -> list[str]:
    return [
        f"Exact triples from raw text, on {n_records:,} validation records. The thresholds were chosen on the same",
        "records, which flatters the figures. `kgbuild evaluate` adds the rules for denials.",
        "",
        "| Precision | Recall | F1 | At threshold | Default `--min-score` |",
        "|---|---|---|---|---|",
        "| {precision:.3f} | {recall:.3f} | {f1:.3f} | ".format(**scores)
        + f"{thresholds.best_f1} | {thresholds.graph} |",
        "",
    ]


def add_to_card(out: Path, heading: str, lines: Sequence[str]) -> None:
    section = "\n".join([f"## {heading}", "", *lines, "", _RELATIONS])
    write_file(out / CARD, (out / CARD).read_text(encoding="utf-8").replace(_RELATIONS, section, 1))
