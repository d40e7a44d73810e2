"""Documents with chosen statements and true offsets, put straight in the store."""

import csv
from itertools import count
from pathlib import Path
from typing import NamedTuple

from kgbuild.core.statements import Statement
from kgbuild.graph.index import keep_indexed
from kgbuild.store.store import open_store
from kgbuild.store.tables import DocumentKey, Reading
from kgbuild.store.view import View


class Said(NamedTuple):
    text: str
    subject: str
    predicate: str
    object: str
    assertion: str = "affirmed"
    score: float = 0.9
    when: str = ""
    section: tuple[str, ...] = ()
    subject_text: str = ""


def treats(disease, drug, **fields):
    return Said(f"{disease}可用{drug}治疗。", disease, "药物治疗", drug)._replace(**fields)


def denies(disease, drug, **fields):
    return Said(f"{drug}对{disease}无效。", disease, "药物治疗", drug, "negated")._replace(**fields)


def forbids(drug, disease, **fields):
    return Said(f"{disease}患者禁用{drug}。", drug, "禁忌", disease)._replace(**fields)


def _reading(parts):
    """A part is plain text, a Said, or a dict that defines short names."""
    defined = {short: full for part in parts if isinstance(part, dict) for short, full in part.items()}
    text, statements = "".join(f"{full}（{short}）。" for short, full in defined.items()), []
    for part in parts:
        if isinstance(part, Said):
            statements.append(_statement(part, len(text), defined))
        text += "" if isinstance(part, dict) else getattr(part, "text", part)
    return Reading(text, "test", 0, text), statements


def _statement(said, start, defined):
    def span(words):
        return start + said.text.index(words), start + said.text.index(words) + len(words)

    source = {"section": list(said.section), "page": None, "text": said.text, "text_span": span(said.text)}
    source |= {"subject_text": said.subject_text or said.subject}
    source |= {"subject_span": span(source["subject_text"])}
    source |= {"object_text": said.object, "object_span": span(said.object)}
    if said.when:
        source["qualifiers"] = [{"kind": "when", "text": said.when, "span": span(said.when)}]
        if "*" in said.when:
            source["qualifiers"][0]["words"] = said.when.replace("*", "")
    types = ("药物", "疾病") if said.predicate == "禁忌" else ("疾病", "药物")
    full = (defined.get(name, name) for name in (said.subject, said.object))
    return Statement(
        said.subject, types[0], said.predicate, said.object, types[1], said.score, said.assertion, source, *full
    )


class Reviewer:
    """The command line on a store whose documents the test decides."""

    def __init__(self, workspace):
        self.cli, self.texts, self._numbers = workspace, {}, count()
        Path("kg").mkdir()
        with open_store(Path("kg"), create=True) as store:
            store.set_view(View("test", 0.5))
            store.add_extractor("test", {})

    def run(self, **documents):
        """Makes the store hold just these, as `kgbuild run` would. Returns what was printed."""
        with open_store(Path("kg")) as store:
            keep_indexed(store)
            for doc, parts in documents.items():
                reading, statements = _reading(parts)
                self.texts[doc] = reading.text
                store.add(DocumentKey(".", doc, doc), reading, statements)
            store.remove([key for key in store.documents(".") if key.doc not in documents])
        return self.cli.ok("export", "--to", "csv").err

    def aliases(self, table):
        Path("aliases.csv").write_text(
            "name,alias\n" + "".join(f"{name},{alias}\n" for alias, name in table.items()), encoding="utf-8"
        )
        self.cli.ok("export", "--to", "csv", "--aliases", "aliases.csv")

    def file(self, *rows, name=None):
        """Each row is a triple with a verdict, and may end in a dict of other cells."""
        columns = ("subject", "predicate", "object", "verdict")
        cells = [dict(zip(columns, row, strict=False)) | (row[4] if len(row) > 4 else {}) for row in rows]
        name = name or f"verdicts{next(self._numbers)}.csv"
        with open(name, "w", encoding="utf-8-sig", newline="") as file:
            writer = csv.DictWriter(file, list(dict.fromkeys(column for row in cells for column in row)))
            writer.writeheader()
            writer.writerows(cells)
        return name

    def apply(self, file):
        return self.cli.ok("review", file).err

    def decide(self, *rows):
        return self.apply(self.file(*rows))

    def edges(self, file="triples.jsonl"):
        return {(edge["subject"], edge["predicate"], edge["object"]): edge for edge in self.cli.edges(file=file)}

    def denied(self):
        return self.edges("denied.jsonl")
