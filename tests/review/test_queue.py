from pathlib import Path

import openpyxl

from kgbuild.graph.projection import Graph
from kgbuild.graph.review.queue import review_queue
from kgbuild.store.store import read_store
from tests.review.corpus import Said, denies, forbids, treats

STATEMENTS = [
    treats("哮喘", "沙丁胺醇", score=0.99, text="哮喘发作时可用沙丁胺醇。", when="发作时"),
    treats("哮喘", "吗啡", score=0.55),
    treats("哮喘", "氨茶碱", score=0.5),
    Said("哮喘有咳嗽。", "哮喘", "临床表现", "咳嗽", score=0.52),
    treats("哮喘", "普萘洛尔", score=0.95),
    forbids("普萘洛尔", "哮喘", score=0.99),
    denies("哮喘", "青霉素"),
]


def test_the_sheet_and_the_queue_put_the_likeliest_harm_first(kg):
    kg.run(a=STATEMENTS)
    kg.decide(("哮喘", "药物治疗", "氨茶碱", "accept"))
    kg.cli.ok("export", "--to", "review")
    edges, denials = (
        [dict(zip(header, row, strict=True)) for row in rows]
        for header, *rows in (sheet.values for sheet in openpyxl.load_workbook("kg/review.xlsx"))
    )
    order = [
        ("普萘洛尔", "disputed"),
        ("哮喘", "the other side"),
        ("吗啡", "doubtful treatment"),
        ("咳嗽", "doubtful fact"),
        ("沙丁胺醇", "treatment"),
        ("氨茶碱", "reviewed"),
    ]
    assert [(row["object"], row["why"]) for row in edges] == order
    assert (edges[4]["qualifiers"], [row["object"] for row in denials]) == ("when: 发作时", ["青霉素"])
    assert edges[0]["against"] == "普萘洛尔 -禁忌-> 哮喘: 哮喘患者禁用普萘洛尔。 [a]"
    with read_store(Path("kg")) as store:
        stated = list(Graph(store, store.view()).edges())
        queue = review_queue(stated, store.view().meanings)
    assert [(stated[one.position].object, one.reason) for one in queue] == order[:1] + order[2:]
    assert [stated[position].predicate for position in queue[0].against] == ["禁忌"]
    assert [one.is_done for one in queue] == [False] * 4 + [True]
