"""The pretrained encoder that an adapter needs: from a folder, the hub's cache, or else the hub."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from safetensors import SafetensorError, safe_open
from torch import Tensor
from transformers.utils.hub import cached_file

from kgbuild.core.errors import KgbuildError
from kgbuild.core.terminal import say
from kgbuild.model.manifest import BaseEncoder
from kgbuild.nn.network import Network
from kgbuild.nn.pretrained import fingerprint, read_pretrained

FOLDER_VARIABLE = "KGBUILD_ENCODER"
_CHECKED = ("config.json", "model.safetensors", "tokenizer.json", "tokenizer_config.json")


def base_weights(base: BaseEncoder, network: Network) -> dict[str, Tensor]:
    """The weights of the network's BERT, under the network's names."""
    folder = os.environ.get(FOLDER_VARIABLE)
    if folder and not Path(folder).is_dir():
        raise KgbuildError(f"{FOLDER_VARIABLE} is {folder}, which is no folder. It must hold a copy of {base.name}.")
    source = folder or base.name
    _check_intact(source)
    try:
        published = _read(source)
    except (OSError, ValueError, RuntimeError, SafetensorError) as error:
        _check_intact(source)
        raise KgbuildError(
            f"This model needs the encoder {base.name}, which cannot be loaded from {folder or 'the model hub'} "
            f"({' '.join(str(error).split())[:160]}). Set HF_ENDPOINT to a mirror of the hub, or {FOLDER_VARIABLE} "
            "to a folder with the encoder's config.json and model.safetensors."
        ) from error
    if fingerprint(published) != base.fingerprint:
        raise KgbuildError(
            f"{source} is not the {base.name} that this model was trained on. "
            f"Set {FOLDER_VARIABLE} to a folder with that encoder."
        )
    return {f"encoder.bert.{name}": published[name] for name in network.encoder.bert.state_dict()}


@contextmanager
def loading_encoder(source: str, name: str | None = None) -> Iterator[None]:
    """For an encoder to train from. `name` is how the recipe writes it."""
    _check_intact(source)
    try:
        yield
    except (OSError, ValueError, AttributeError, RuntimeError, SafetensorError) as error:
        _check_intact(source)
        raise KgbuildError(
            f"Cannot load the encoder '{name or source}': {str(error).strip().partition(chr(10))[0]} "
            "It must be like BERT, with safetensors weights, on the model hub or in a folder."
        ) from error


def _check_intact(source: str) -> None:
    """The hub's library takes a file in its cache for whole, and would never fetch it again."""
    for name in _CHECKED:
        try:
            found = cached_file(source, name, local_files_only=True)
        except (OSError, ValueError):
            continue
        if found and not _is_whole(path := Path(found)):
            # In the cache a file is a link, and the content would stay if only that were deleted.
            remedy = "Copy it again" if Path(source).is_dir() else f"Delete {path.parents[2]}, and it is fetched again"
            raise KgbuildError(f"The encoder {source} is damaged: its {name} is cut short or corrupt. {remedy}.")


def _is_whole(path: Path) -> bool:
    try:
        if path.suffix == ".json":
            return isinstance(json.loads(path.read_bytes()), dict)
        with safe_open(path, "pt"):
            return True
    except (ValueError, SafetensorError):
        return False


def _read(source: str) -> dict[str, Tensor]:
    """Once the encoder is here, the network is left alone."""
    try:
        return dict(read_pretrained(source, download=False).state_dict())
    except OSError:
        if Path(source).is_dir():
            raise
    say(f"Fetching {source} from the model hub. This is needed only once.")
    return dict(read_pretrained(source).state_dict())
