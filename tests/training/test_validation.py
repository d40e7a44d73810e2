import pytest

from kgbuild.datasets.labelled import Record, Triple
from kgbuild.model.loading import open_model
from kgbuild.model.manifest import locate_model, read_manifest
from kgbuild.training.validation import Validation


@pytest.mark.parametrize(("graph_precision", "stays"), [(None, True), (0.99, False)])
def test_going_on_moves_the_default_score_only_when_asked(graph_precision, stays):
    folder = locate_model("medical-fast")
    earlier = read_manifest(folder)
    others = [Record("无。", (Triple("甲", predicate, "乙"),)) for predicate in earlier.labels.predicates]
    records = [Record("肺炎可用阿莫西林治疗。", (Triple("肺炎", "药物治疗", "阿莫西林"),))] * 50 + others
    thresholds, scores = Validation(records, graph_precision, earlier).judge(open_model(folder, "cpu"))
    assert scores["precision"] == 1
    assert (thresholds.graph == earlier.thresholds.graph) == stays


@pytest.mark.parametrize(("n_sentences", "is_enough"), [(1, False), (100, True)])
def test_a_few_whole_documents_are_enough_to_judge_by(n_sentences, is_enough):
    records = [Record("肺炎可用阿莫西林治疗。" * n_sentences, (Triple("肺炎", "药物治疗", "阿莫西林"),))] * 40
    assert (Validation(records, None, None).warning is None) == is_enough
