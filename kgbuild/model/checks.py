"""Whether a model's files are whole, and belong together."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from safetensors import SafetensorError

from kgbuild.core.errors import KgbuildError
from kgbuild.model.manifest import MANIFEST, VOCABULARY, Manifest
from kgbuild.nn.pieces import WordPieces


def checked_word_pieces(folder: Path, manifest: Manifest) -> WordPieces:
    """The model's tokenizer, once its labels and its vocabulary are known to be those that it was trained with."""
    network, schema = manifest.network, manifest.labels
    if (network["n_types"], network["n_predicates"]) != (len(schema.types), len(schema.predicates)):
        raise KgbuildError(
            f"The model in {folder} does not fit its schema: it was trained on {network['n_types']} types and "
            f"{network['n_predicates']} predicates, but {MANIFEST} lists {len(schema.types)} and "
            f"{len(schema.predicates)}. Restore that file, or train again."
        )
    if network.get("n_kinds", 0) not in (0, len(schema.qualifiers)):
        raise ValueError(f"it has {network['n_kinds']} kinds of qualifier, and {MANIFEST} {len(schema.qualifiers)}")
    vocabulary = (folder / VOCABULARY).read_text(encoding="utf-8").split("\n")[:-1]
    if len(vocabulary) != network["bert"]["vocab_size"]:
        raise ValueError(f"{VOCABULARY} has {len(vocabulary)} pieces, not {network['bert']['vocab_size']}")
    return WordPieces(vocabulary)


@contextmanager
def reporting_damage(folder: Path) -> Iterator[None]:
    try:
        yield
    except (SafetensorError, RuntimeError, TypeError, ValueError, KeyError) as error:
        cause = " ".join(str(error).split())[:200]
        raise KgbuildError(f"The model in {folder} is damaged ({cause}). Copy or train it again.") from error
