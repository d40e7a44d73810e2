"""Loading a model of either kind, once for all who name it. Only one that `spacy train` wrote imports spaCy."""

from weakref import WeakValueDictionary

from kgbuild.extraction.extractor import Extractor
from kgbuild.extraction.pipeline import Pipeline
from kgbuild.model.devices import device_kind
from kgbuild.model.interface import Model
from kgbuild.model.loading import open_model
from kgbuild.model.manifest import is_spacy_pipeline, locate_model, model_files

_loaded = WeakValueDictionary[tuple[str, int, str], Model]()


def shared_model(name: str, device: str) -> Model:
    folder, kind = locate_model(name).resolve(), device_kind(device)
    key = (str(folder), max(path.stat().st_mtime_ns for path in model_files(folder)), kind)
    if (model := _loaded.get(key)) is None:
        if is_spacy_pipeline(folder):
            from kgbuild.components.upstream import UpstreamModel

            model = UpstreamModel(folder, device)
        else:
            model = open_model(folder, kind)
        _loaded[key] = model
    return model


def load_extractor(pipeline: Pipeline, device: str, min_score: float | None = None) -> Extractor:
    return pipeline.extractor(shared_model(pipeline.model, device), min_score)
