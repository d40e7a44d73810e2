"""Writes the files that pipelines/recipes/medical-safer.yaml trains on, into DATA/safer.

python tools/safer_data.py DATA
"""

import json
import re
from argparse import ArgumentParser
from collections import defaultdict
from pathlib import Path
from random import Random
from typing import Any

import yaml

Passage = dict[str, Any]

WRITTEN = Path(__file__).with_name("medical-safer")
N_COMPOSED, N_CONTINUED = 2800, 300
N_ABOUT_HARM, N_OTHERS, N_CMEIE = 1000, 1200, 3500
_HARMS = {"禁忌", "慎用"}
_PLAIN_NAME = re.compile(r"[^\W\d_]\w{1,9}")


def read(path: Path) -> list[Passage]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").split("\n") if line]


def write(path: Path, records: list[Passage]) -> None:
    path.write_text("".join(json.dumps(one, ensure_ascii=False) + "\n" for one in records), encoding="utf-8")


class Composer:
    """Fills the frames with real treatments, so that what the model knows of the names speaks against a denial."""

    def __init__(self, passages: list[Passage], random: Random) -> None:
        written = yaml.safe_load((WRITTEN / "frames.yaml").read_text(encoding="utf-8"))
        self._frames, self._phrases, self._random = written["frames"], written["phrases"], random
        objects = defaultdict[str, dict[str, list[str]]](lambda: defaultdict(list))
        for fact in (fact for passage in passages for fact in passage["facts"] if not fact.get("denied")):
            if all(_PLAIN_NAME.fullmatch(fact[end]) and "治疗" not in fact[end] for end in ("subject", "object")):
                objects[fact["predicate"]][fact["subject"]].append(fact["object"])
        self._drugs = {name: sorted(set(own)) for name, own in objects["药物治疗"].items() if len(set(own)) >= 4}
        self._any_drug = [drug for own in self._drugs.values() for drug in own]
        self._side_effects = [name for own in objects["不良反应"].values() for name in own]

    def composed(self) -> Passage:
        (frame,) = self._random.choices(self._frames, [frame["weight"] for frame in self._frames])
        wording, names = self._spelt_out(frame["text"]), self._names()
        *headings, body = wording.format(**{slot: self._listed(own) for slot, own in names.items()}).split("@")
        facts = [
            {"subject": subject, "predicate": predicate, "object": obj, "denied": right.startswith("!")}
            for left, predicate, right in map(str.split, frame["facts"])
            if f"{{{left}}}" in wording and f"{{{right[-1]}}}" in wording
            for subject in names[left]
            for obj in names[right[-1]]
        ]
        return {"headings": headings, "body": body, "facts": facts}

    def continued(self, passage: Passage) -> Passage:
        """A real passage about one treatment, and then a sentence that rejects or upholds it."""
        (treatment,) = treatments(passage)
        denied = self._random.random() < 0.55
        ending = self._spelt_out("<but><no benefit>，<so><rejected>。" if denied else "<works>")
        facts = [fact | {"denied": denied} if fact is treatment else fact for fact in passage["facts"]]
        body = passage["body"] + ending.format(D=treatment["subject"], X=treatment["object"])
        return passage | {"body": body, "facts": facts}

    def _spelt_out(self, wording: str) -> str:
        return re.sub(
            r"<([a-z ]+)>", lambda part: self._spelt_out(self._random.choice(self._phrases[part[1]])), wording
        )

    def _names(self) -> dict[str, list[str]]:
        """Drawn again until no name holds another."""
        random = self._random
        while True:
            disease, other = random.sample(list(self._drugs), 2)
            drug, second, *rest = random.sample(self._drugs[disease], len(self._drugs[disease]))
            single = {"D": disease, "X": drug, "Y": second, "E": other, "Z": random.choice(self._drugs[other])}
            names = {slot: [name] for slot, name in single.items()} | {
                "A": [random.choice(self._side_effects)],
                "L": rest[: random.randint(1, 4)],
                "M": random.sample(self._any_drug, random.randint(1, 5)),
            }
            drawn = [name for own in names.values() for name in own]
            if all(sum(name in longer for longer in drawn) == 1 for name in drawn):
                return names | {"P": [f"{drug}中毒"]}

    def _listed(self, names: list[str]) -> str:
        *others, last = names
        return "、".join(others) + self._random.choice("、、和及或") + last if others else last


def treatments(passage: Passage) -> list[Passage]:
    return [fact for fact in passage["facts"] if fact["predicate"] == "药物治疗"]


def is_about_one_treatment(passage: Passage) -> bool:
    offered, headings = treatments(passage), "@".join(passage["headings"])
    return (
        len(offered) == 1
        and not offered[0].get("denied")
        and offered[0]["subject"] in headings
        and offered[0]["object"] in passage["headings"][-1] + passage["body"][:16]
        and passage["body"].endswith("。")
    )


def is_about_harm(passage: Passage, drugs: set[str]) -> bool:
    return any(
        fact.get("denied")
        or fact["predicate"] in _HARMS
        or (fact["predicate"] in ("病因", "高危因素") and fact["object"] in drugs)
        for fact in passage["facts"]
    )


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data, random = parser.parse_args().data, Random(0)
    real, written = read(data / "passages/train.jsonl"), read(data / "passages/written.jsonl")
    drugs = {fact["object"] for passage in real for fact in treatments(passage)}
    about_harm = [passage for passage in real + written if is_about_harm(passage, drugs)]
    others = [passage for passage in real + written if not is_about_harm(passage, drugs)]
    composer, single = Composer(real + written, random), list(filter(is_about_one_treatment, real))
    files = {
        "written": read(WRITTEN / "passages.jsonl"),
        "hedges": read(WRITTEN / "hedges.jsonl"),
        "composed": [composer.composed() for _ in range(N_COMPOSED)],
        "continued": [composer.continued(passage) for passage in random.choices(single, k=N_CONTINUED)],
        "passages": random.sample(about_harm, N_ABOUT_HARM) + random.sample(others, N_OTHERS),
        "cmeie": random.sample(read(data / "cmeie/train.jsonl"), N_CMEIE),
    }
    (data / "safer").mkdir(exist_ok=True)
    for name, records in files.items():
        write(data / f"safer/{name}.jsonl", records)


if __name__ == "__main__":
    main()
