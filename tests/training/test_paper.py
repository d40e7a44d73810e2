from itertools import product
from pathlib import Path

import pytest
import torch

from benchmarks.paper.__main__ import main
from benchmarks.paper.examples import examples_of
from benchmarks.paper.questions import Passage, Question
from benchmarks.paper.sanwen import read_split
from benchmarks.paper.small_models import Convolution, Recurrence, SmallModel
from benchmarks.paper.tables import scores
from kgbuild.nn.pieces import WordPieces
from tests.training.books import AUTHORS, BOOKS, record


def test_a_row_gets_the_occurrence_that_its_original_relates(project):
    original = "我出门了。那年我12岁，我看见\n我的叔叔。"
    meant, uncle = original.rindex("我"), original.index("叔叔")
    labels = f"T1\tP {meant} {meant + 1}\t我\nT2\tP {uncle} {uncle + 2}\t叔叔\nR1\tFamily Arg1:T2 Arg2:T1\n"
    row = "那年我<N>岁，我看见我的叔叔。"
    rows = f"我\t叔叔\tFamily\t{row}\n那年\t叔叔\tunknown\t{row}\n他\t树\tNear\t他说他在树下\n"
    project.write({"brat/1.txt": original, "brat/1.ann": labels, "rows.tsv": rows}, root=".")
    assert read_split(Path("rows.tsv"), Path("brat")) == [
        Passage(row, [Question([(11, 12)], [(13, 15)], "Family")]),
        Passage("他说他在树下", [Question([(0, 1), (2, 3)], [(4, 5)], "Near")]),
    ]


def test_scores_average_over_the_classes_that_were_asked():
    assert scores([("a", "a"), ("a", "a"), ("a", "b"), ("b", "c")]) == pytest.approx(
        {"a (3)": 0.8, "b (1)": 0, "Macro precision": 0.5, "Macro recall": 1 / 3, "Macro-F1": 0.4, "Accuracy (4)": 0.5}
    )


@pytest.mark.parametrize("reader", [Convolution, Recurrence])
def test_a_baseline_does_not_read_padding(reader):
    word_pieces = WordPieces(["[PAD]", "[UNK]", "[CLS]", "[SEP]", *"甲乙丙"])
    asked = [Question([(0, 1)], [(2, 3)], "a")]
    short, long = examples_of([Passage("甲乙丙", asked), Passage("甲乙丙" * 4, asked)], word_pieces)
    torch.manual_seed(0)
    model = SmallModel(reader, torch.randn(7, 16), 3).eval()
    torch.testing.assert_close(model([long, short])[1], model([short])[0])


def test_every_model_tells_two_pairs_of_one_text_apart(project, recipe, capsys):
    gift = '}, {"subject": "%s", "predicate": "赠予", "object": {"@value": "%s"}}]'
    lines = [record(author, book).replace("}]", gift % (book, author)) for author, book in product(AUTHORS, BOOKS)]
    project.write({"train.jsonl": "\n".join(lines[1:]), "valid.jsonl": lines[0]}, root=".")
    command = ["cmeie", ".", "--encoder", "bert", "--frozen-layers", "0", "--steps", "60", "--small-steps", "20"]
    main(command)
    first = capsys.readouterr()
    assert "| F1 (questions) | cnn | rnn | bert | published | extended |" in first.out
    assert "| Macro-F1 |" + " 1.000 |" * 5 in first.out
    main(command)
    again = capsys.readouterr()
    assert (again.out, "Training" in again.err) == (first.out, False)
