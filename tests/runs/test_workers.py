import multiprocessing

import pytest

from kgbuild.components.loading import load_extractor
from kgbuild.core.errors import KgbuildError
from kgbuild.extraction.pipeline import load_pipeline
from kgbuild.runs import workers
from tests.model.test_groups import TEXTS


@pytest.fixture
def extractor(monkeypatch):
    extractor = load_extractor(load_pipeline(model="medical-fast"), "cpu")
    monkeypatch.setattr(extractor.model, "batch_chars", 100)
    monkeypatch.setattr(workers, "LEAST_CHARS", 500)
    return extractor


def test_workers_change_nothing_and_end_with_the_run(extractor):
    analyses = workers.analyse_with_workers(extractor, 2, TEXTS)
    first = next(analyses)
    assert len(multiprocessing.active_children()) == 2
    assert [first, *analyses] == list(extractor.analyse(TEXTS))
    assert not multiprocessing.active_children()


def test_a_little_text_starts_no_worker(extractor):
    for _ in workers.analyse_with_workers(extractor, 2, TEXTS[:3]):
        assert not multiprocessing.active_children()


def test_a_worker_that_dies_is_an_error_and_no_hang(extractor):
    analyses = workers.analyse_with_workers(extractor, 2, TEXTS * 3)
    next(analyses)
    multiprocessing.active_children()[0].terminate()
    with pytest.raises(KgbuildError, match="run the command again"):
        list(analyses)
    assert not multiprocessing.active_children()


@pytest.mark.parametrize(("cores", "on_cpu", "on_gpu"), [(2, 0, 0), (4, 0, 2), (16, 4, 8)])
def test_only_spare_cores_get_workers(monkeypatch, cores, on_cpu, on_gpu):
    monkeypatch.setattr(workers, "n_cores", lambda: cores)
    assert (workers.n_workers_for("cpu"), workers.n_workers_for("cuda")) == (on_cpu, on_gpu)
