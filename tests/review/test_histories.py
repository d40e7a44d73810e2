"""Seeded histories of edits, definitions, moves, aliases, verdicts and files that come again.

Each file means one disease by MS, whether or not it says which. A verdict's note is its number.
"""

from itertools import product
from pathlib import Path
from random import Random

import pytest

from kgbuild.graph.projection import Graph
from kgbuild.store.store import read_store
from tests.review.corpus import denies, forbids, treats

DISEASES, DRUGS = ("多发性硬化", "二尖瓣狭窄"), ("干扰素", "利尿剂")


class File:
    def __init__(self, number, random):
        self.number, self.name, self.disease = number, f"file{number}", DISEASES[number % 2]
        self.defines, self.sentences = random.random() < 0.5, []

    def parts(self):
        return [{"MS": self.disease} if self.defines else {}, f"第{self.number}篇。", *self.sentences]

    def names(self, said):
        return tuple(self.disease if name == "MS" and self.defines else name for name in said[1:4])


class History:
    def __init__(self, kg, seed):
        self.kg, self.random, self.n_steps = kg, Random(seed), 0
        self.files, self.aliases, self.applied = [File(number, self.random) for number in range(4)], {}, []
        self.rejected = set()
        """Sentences, each with its file's number, that have had no newer verdict."""
        self.rejected_facts = set()
        self.meant = {}
        """By each verdict's number, the diseases that stood under its edge."""
        for file in self.files * 3:
            self.write(file)

    def edge(self, names):
        return tuple(self.aliases.get(name, name) for name in names)

    def sentences(self):
        return [(file, said) for file in self.files for said in file.sentences]

    def write(self, file):
        disease, drug = self.random.choice(["MS", "MS", file.disease]), self.random.choice(DRUGS)
        said = self.random.choice([treats(disease, drug)] * 4 + [denies(disease, drug), forbids(drug, disease)])
        said = said._replace(text=self.random.choice(["", "一般", "必要时"]) + said.text)
        file.sentences += [said] * (said not in file.sentences)

    def delete(self, file):
        file.sentences = file.sentences[1:]

    def define(self, file):
        file.defines = not file.defines

    def move(self, file):
        file.name = f"file{file.number}-{self.n_steps}"

    def alias(self, _):
        tables = [{}, {"利尿剂": "干扰素"}, {"干扰素": "利尿剂"}, {"多发性硬化": "多发性硬化症"}]
        self.aliases = self.random.choice(tables)
        self.kg.aliases(self.aliases)

    def decide(self, file):
        edge = self.edge(file.names(self.random.choice(file.sentences or [treats(file.disease, DRUGS[0])])))
        verdict = self.random.choice(["reject"] * 3 + ["accept", "accept", "clear", "dismiss", "confirm"])
        self.applied.append(self.kg.file((*edge, verdict, {"note": self.n_steps})))
        self.kg.apply(self.applied[-1])
        under = [(one, said) for one, said in self.sentences() if self.edge(one.names(said)) == edge]
        named = {name for name in DISEASES if self.edge([name])[0] in edge}
        self.meant[str(self.n_steps)] = {one.disease for one, _ in under} | named
        if verdict == "reject":
            self.rejected |= {(one.number, said) for one, said in under if said.assertion != "negated"}
            self.rejected_facts |= {edge} if edge[0] in DISEASES else set()
        elif verdict in ("accept", "clear"):
            # A newer verdict, on any name that those sentences can come to have.
            def is_reached(disease, names):
                return names[1] == edge[1] and disease in self.meant[str(self.n_steps)] | (
                    {disease} if "MS" in edge else set()
                )

            self.rejected = {
                one
                for one in self.rejected
                if not is_reached(DISEASES[one[0] % 2], one[1][1:4]) or self.is_apart(one[1], edge, verdict)
            }
            self.rejected_facts = {one for one in self.rejected_facts if not is_reached(one[0], one)}

    def is_apart(self, said, edge, verdict):
        """A clear for one drug leaves the other alone. An accepted edge can merge with the other's, and is newer."""
        return verdict == "clear" and not set(self.edge(said[1:4])) & set(edge) & set(DRUGS)

    def repeat(self, _):
        before = self.kg.edges(), self.kg.denied()
        if self.applied:
            self.kg.apply(self.random.choice(self.applied))
        assert (self.kg.edges(), self.kg.denied()) == before

    def step(self):
        self.n_steps += 1
        steps = [
            self.write,
            self.delete,
            self.define,
            self.define,
            self.move,
            self.alias,
            self.repeat,
            *[self.decide] * 3,
        ]
        step = self.random.choice(steps)
        step(self.random.choice(self.files))
        if step in steps[:5]:
            self.run()

    def run(self):
        self.kg.run(**{file.name: file.parts() for file in self.files})

    def check(self):
        files, edges = {file.name: file for file in self.files}, self.kg.edges()
        shown = {(files[piece["doc"]].number, piece["text"]) for edge in edges.values() for piece in edge["evidence"]}
        assert shown.isdisjoint((number, said.text) for number, said in self.rejected), "a rejected sentence is back"
        assert edges.keys().isdisjoint(map(self.edge, self.rejected_facts)), "a rejected fact is back"
        assert all(edge["assertion"] != "negated" for edge in edges.values())
        with read_store(Path("kg")) as store:
            reviewed = list(Graph(store, store.view()).reviewed())
            afresh = list(Graph(store, store.view().at(0.51)).reviewed())
        assert reviewed == afresh, "the stored graph is not a fresh projection"
        for edge, disease in product(reviewed, DISEASES):
            if self.edge([disease])[0] in (edge.subject, edge.object):
                assert disease in self.meant[edge.review["note"]], "a verdict moved to another meaning"


@pytest.mark.parametrize("seed", range(6))
def test_verdicts_keep_their_word(kg, seed):
    history = History(kg, seed)
    history.run()
    for _ in range(30):
        history.step()
        history.check()
