"""The pretrained encoder that an adapter needs: from a folder, the hub's cache, or else the hub."""

import os
from pathlib import Path

from torch import Tensor

from kgbuild.core.errors import KgbuildError
from kgbuild.core.terminal import say
from kgbuild.model.manifest import BaseEncoder
from kgbuild.nn.network import Network
from kgbuild.nn.pretrained import fingerprint, read_pretrained

FOLDER_VARIABLE = "KGBUILD_ENCODER"


def base_weights(base: BaseEncoder, network: Network) -> dict[str, Tensor]:
    """The weights of the network's BERT, under the network's names."""
    folder = os.environ.get(FOLDER_VARIABLE)
    if folder and not Path(folder).is_dir():
        raise KgbuildError(f"{FOLDER_VARIABLE} is {folder}, which is no folder. It must hold a copy of {base.name}.")
    source = folder or base.name
    try:
        published = _read(source)
    except (OSError, ValueError, RuntimeError) as error:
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


def _read(source: str) -> dict[str, Tensor]:
    """Once the encoder is here, the network is left alone."""
    try:
        return dict(read_pretrained(source, download=False).state_dict())
    except OSError:
        if Path(source).is_dir():
            raise
    say(f"Fetching {source} from the model hub. This is needed only once.")
    return dict(read_pretrained(source).state_dict())
