from dataclasses import replace
from functools import partial
from itertools import product
from pathlib import Path

import pytest
import torch
from spacy.tokens import Doc
from spacy.vocab import Vocab

from benchmarks.paper.__main__ import main
from benchmarks.paper.att_blstm import AttentiveLstm
from benchmarks.paper.dep_cnn import PathCnn
from benchmarks.paper.examples import examples_of
from benchmarks.paper.fitting import Budget, fit
from benchmarks.paper.markers import marked
from benchmarks.paper.paths import DOWN, TOP, UP, path_of
from benchmarks.paper.questions import Passage, Question
from benchmarks.paper.sanwen import read_split
from benchmarks.paper.sdp_lstm import PathLstm
from benchmarks.paper.small_models import Convolution, Recurrence, SmallModel
from benchmarks.paper.tables import scores
from kgbuild.nn.pieces import WordPieces
from tests.training.books import AUTHORS, BOOKS, record

PIECES = WordPieces(["[PAD]", "[UNK]", "[CLS]", "[SEP]", *"甲乙丙丁戊"])


def test_a_row_gets_the_occurrence_that_its_original_relates(project):
    original = "我出门了。那年我12岁，我看见\n我的叔叔。"
    meant, uncle = original.rindex("我"), original.index("叔叔")
    labels = f"T1\tP {meant} {meant + 1}\t我\nT2\tP {uncle} {uncle + 2}\t叔叔\nR1\tFamily Arg1:T2 Arg2:T1\n"
    row = "那年我<N>岁，我看见我的叔叔。"
    rows = f"我\t叔叔\tFamily\t{row}\n那年\t叔叔\tunknown\t{row}\n他\t树\tNear\t他说他在树下\n"
    project.write({"brat/1.txt": original, "brat/1.ann": labels, "rows.tsv": rows}, root=".")
    assert read_split(Path("rows.tsv"), Path("brat")) == [
        Passage(row, [Question([(11, 12)], [(13, 15)], "Family", ("P", "P"))]),
        Passage("他说他在树下", [Question([(0, 1), (2, 3)], [(4, 5)], "Near")]),
    ]


def test_scores_average_over_the_classes_that_were_asked():
    assert scores([("a", "a"), ("a", "a"), ("a", "b"), ("b", "c")]) == pytest.approx(
        {"a (3)": 0.8, "b (1)": 0, "Macro precision": 0.5, "Macro recall": 1 / 3, "Macro-F1": 0.4, "Accuracy (4)": 0.5}
    )


def parsed(text, heads):
    return Doc(Vocab(), list(text), [False] * len(text), heads=heads, deps=["dep"] * len(text))


@pytest.mark.parametrize(
    ("heads", "words", "sides"),
    [
        ([1, 2, 2, 2, 3], "甲乙丙丁戊", [UP, UP, TOP, DOWN, DOWN]),
        ([0, 0, 0, 4, 2], "甲丙戊", [TOP, DOWN, DOWN]),
        ([4, 0, 0, 4, 4], "甲戊", [UP, TOP]),
        ([1, 1, 3, 3, 3], "甲乙丁戊", [UP, UP, DOWN, DOWN]),
    ],
)
def test_a_path_goes_up_to_the_common_ancestor_and_down(heads, words, sides):
    (example,) = examples_of([Passage("甲乙丙丁戊", [Question([(0, 1)], [(4, 5)], "a")])], PIECES)
    path = path_of(example, 0, parsed(example.text, heads))
    assert ("".join(example.text[first - 1] for first in path[:, 0]), path[:, -1].tolist()) == (words, sides)


@pytest.mark.parametrize(
    ("subject", "obj", "text", "names"),
    [
        ([(0, 1), (3, 4)], [(4, 5)], "我看见@人我@#地家#", ["@人我@", "#地家#"]),
        ([(3, 5)], [(4, 5)], "我看见@人我#地家@#", ["@人我#地家@", "#地家@#"]),
    ],
)
def test_markers_go_around_the_nearest_mentions(subject, obj, text, names):
    question = Question(subject, obj, "a", ("Person-Pronoun", "Location-Nominal"))
    ((written, (asked,)),) = marked([Passage("我看见我家", [question])])
    assert (written, [written[slice(*ends[0])] for ends in asked[:2]]) == (text, names)


@pytest.mark.parametrize(
    "make", [partial(SmallModel, Convolution), partial(SmallModel, Recurrence), AttentiveLstm, PathLstm, PathCnn]
)
def test_a_baseline_does_not_read_padding(make):
    passages = [
        Passage(text, [Question([(0, 1)], [(len(text) - 1, len(text))], "a")]) for text in ("甲乙", "甲乙丙" * 4)
    ]
    short, long = (
        replace(one, paths=[path_of(one, 0, parsed(one.text, [0, *range(len(one.text) - 1)]))])
        for one in examples_of(passages, PIECES)
    )
    torch.manual_seed(0)
    model = make(torch.randn(9, 16), 3).eval()
    torch.testing.assert_close(model([long, short])[1], model([short])[0])


def test_training_that_was_cut_off_ends_as_an_unbroken_run(tmp_path):
    texts = map("".join, product("甲乙丙丁戊", repeat=3))
    examples = examples_of([Passage(text, [Question([(0, 1)], [(2, 3)], text[1])]) for text in texts], PIECES)

    class CutOff(SmallModel):
        def forward(self, examples):
            if self.training and not next(steps_left, False):
                raise KeyboardInterrupt
            return super().forward(examples)

    def train(folder):
        (tmp_path / folder).mkdir(exist_ok=True)
        torch.manual_seed(0)
        model, splits = CutOff(Convolution, torch.randn(9, 16), 5), {"training": examples, "validation": examples}
        return fit(model, splits, list("甲乙丙丁戊"), Budget(30, 1e-4, 1e-4, 3, 3), 0, tmp_path / folder)

    steps_left = iter([True] * 66)
    unbroken = train("unbroken")
    steps_left = iter([True] * 30)
    with pytest.raises(KeyboardInterrupt):
        train("cut")
    # Too few to start again from the first step.
    steps_left = iter([True] * 44)
    assert train("cut") == unbroken


def test_every_model_tells_two_pairs_of_one_text_apart(project, recipe, capsys):
    gift = '}, {"subject": "%s", "predicate": "赠予", "object": {"@value": "%s"}}]'
    lines = [record(author, book).replace("}]", gift % (book, author)) for author, book in product(AUTHORS, BOOKS)]
    project.write({"train.jsonl": "\n".join(lines[1:]), "valid.jsonl": lines[0]}, root=".")
    models = ["svm", "cnn", "rnn", "cr-cnn", "att-blstm", "bert", "published", "extended", "typed"]
    command = ["cmeie", ".", "--encoder", "bert", "--learning-rate", "1e-3", "--models", *models, "--together"]
    main(command)
    first = capsys.readouterr()
    assert f"| F1 (questions) | {' | '.join(models)} | together |" in first.out
    assert "| Macro-F1 |" + " 1.000 |" * 10 in first.out
    main(command)
    again = capsys.readouterr()
    assert (again.out, "Training" in again.err) == (first.out, False)
