import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

import kgbuild
from kgbuild.documents.formats import read_file
from kgbuild.documents.readers.rows import Fields
from kgbuild.runs.passages import passages_of
from kgbuild.text.search_terms import search_terms
from tests.helpers import statement, write_verdicts
from tests.store.released import restore

DRUG_FIRST = ("药物", "症状")
GOUT = """# 痛风

## 表现

痛风常有关节红肿。

## 治疗

急性期首选秋水仙碱。缓解期可用别嘌醇，也可用秋水仙碱预防复发。

急性期不推荐使用阿司匹林。

## 饮食

每天饮水应在**两千毫升**以上，少喝啤酒。
"""
LABEL = "# 秋水仙碱片\n\n## 不良反应\n\n常见腹泻。\n\n## 用法用量\n\n每次0.5mg。\n"


@pytest.fixture
def graph(library):
    treats = ("痛风", "药物治疗")
    return library(
        {
            "痛风.md": (
                GOUT,
                statement("痛风", "临床表现", "关节红肿", types=("疾病", "症状"), text="痛风常有关节红肿。"),
                statement(*treats, "秋水仙碱", text="急性期首选秋水仙碱。", when="急性期", grade="首选"),
                statement(*treats, "秋水仙碱", text="也可用秋水仙碱预防复发。", when="缓解期"),
                statement(*treats, "别嘌醇", score=0.99, text="缓解期可用别嘌醇", when="缓解期"),
                statement(*treats, "阿司匹林", "negated", text="急性期不推荐使用阿司匹林。", when="急性期"),
            ),
            "说明书.md": (
                LABEL,
                statement("秋水仙碱片", "不良反应", "腹泻", types=DRUG_FIRST, text="常见腹泻。"),
                statement("秋水仙碱片", "用法用量", "每次0.5mg", types=("药物", "用法"), text="每次0.5mg。"),
            ),
        }
    )


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("痛风急性期首选什么药？", "秋水仙碱"),
        ("痛風急性期首選什麼藥", "秋水仙碱"),
        ("痛风缓解期用什么药？", "别嘌醇"),
        ("痛风有哪些症状？", "关节红肿"),
        ("秋水仙碱有什么副作用？", "腹泻"),
        ("秋水仙碱怎么吃？", "每次0.5mg"),
    ],
)
def test_the_fact_that_is_asked_for_comes_first(graph, question, answer):
    assert graph.ask(question)["facts"][0]["object"] == answer


def test_a_fact_is_cut_to_what_fits_and_the_command_prints_the_same(graph, workspace):
    question = "痛风急性期首选什么药？"
    answer = graph.ask(question, limit=1)
    assert answer == json.loads(workspace.ok("ask", question, "--limit", 1, "--json").out)
    (fact,) = answer["facts"]
    assert (answer["entities"], fact["conditional"]) == (["痛风"], True)
    assert fact["qualifiers"] == [{"when": ["急性期"], "grade": ["首选"]}]
    assert [piece["text"] for piece in fact["evidence"]] == ["急性期首选秋水仙碱。"]
    assert [one["object"] for one in answer["denied"]] == ["阿司匹林"]
    assert workspace.ok("ask", question).out.splitlines()[:5] == [
        "About: 痛风",
        "",
        "Facts",
        "  痛风 -药物治疗-> 秋水仙碱  [when: 急性期; grade: 首选]  0.90",
        "      急性期首选秋水仙碱。  [痛风.md > 痛风 > 治疗]",
    ]


def test_a_passage_answers_where_the_model_found_no_fact(graph):
    text = "每天饮水应在两千毫升以上，少喝啤酒。"
    best = graph.ask("痛风病人每天饮水多少？")["passages"][0]
    assert best == {"root": ".", "doc": "痛风.md", "section": ["痛风", "饮食"], "page": None, "text": text}


def test_a_name_that_only_ends_a_nodes_finds_it_and_no_other_disease(graph, library):
    found = statement("支气管哮喘", "药物治疗", "沙丁胺醇", text="急性期首选沙丁胺醇。")
    answer = library({"b.md": ("# 支气管哮喘\n\n急性期首选沙丁胺醇。", found)}).ask("哮喘急性期首选什么药？")
    assert (answer["entities"], [fact["object"] for fact in answer["facts"]]) == (["支气管哮喘"], ["沙丁胺醇"])
    assert [passage["doc"] for passage in answer["passages"]] == ["b.md"]


def test_a_short_name_finds_the_facts_of_its_full_name(library):
    defined = statement("RA", "药物治疗", "甲氨蝶呤", text="RA首选甲氨蝶呤。")._replace(full_subject="类风湿关节炎")
    graph = library({"a.md": ("RA首选甲氨蝶呤。", defined), "b.md": ("Therapy of spiral fractures.",)})
    answer = graph.ask("ra首选什么药")
    assert (answer["entities"], answer["facts"][0]["object"]) == (["类风湿关节炎"], "甲氨蝶呤")
    assert [passage["doc"] for passage in answer["passages"]] == ["a.md"]


@pytest.mark.parametrize("in_name", [False, True])
def test_of_two_editions_the_newer_comes_first_and_shows_its_year(library, workspace, in_name):
    def edition(year, drug, score):
        title, quote = f"高血压指南（{year}年版）", f"高血压首选{drug}。"
        found = statement("高血压", "药物治疗", drug, score=score, text=quote)
        return {f"{title}.md": (quote, found)} if in_name else {f"{drug}.md": (f"# {title}\n\n{quote}", found)}

    answer = library(edition(2018, "甲药", 0.99) | edition(2024, "乙药", 0.6)).ask("高血压首选什么药？")
    assert [fact["object"] for fact in answer["facts"]] == ["乙药", "甲药"]
    assert "乙药" in answer["passages"][0]["text"]
    assert "2024" in workspace.ok("ask", "高血压首选什么药？", "--limit", 1).out.splitlines()[4]


def test_an_open_graph_follows_the_store_and_leaves_out_what_is_rejected_or_removed(graph, workspace):
    def drugs():
        return {fact["object"] for fact in graph.ask("痛风用什么药？")["facts"] if fact["predicate"] == "药物治疗"}

    assert drugs() == {"秋水仙碱", "别嘌醇"}
    workspace.ok("review", write_verdicts(("痛风", "药物治疗", "别嘌醇", "reject")))
    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(lambda _: drugs(), range(4))) == [{"秋水仙碱"}] * 4
    workspace.ok("remove", "痛风.md")
    assert graph.ask("痛风病人每天饮水多少？") == {"entities": [], "facts": [], "denied": [], "passages": []}


def test_a_store_can_be_asked_while_a_run_is_writing(graph, workspace):
    with closing(sqlite3.connect("kg/kgbuild.sqlite")) as writer:
        writer.execute("DELETE FROM documents")
        assert "秋水仙碱" in workspace.ok("ask", "痛风用什么药？").out


def test_an_entity_can_be_limited(graph):
    entity = graph.entity("痛风", limit=1, evidence=1)
    assert ([fact["object"] for fact in entity["facts"]], entity["omitted"]) == (["秋水仙碱", "关节红肿"], 2)
    assert graph.entity("痛风") == kgbuild.read_entity("痛风")


def test_a_question_is_only_text(graph):
    random, pieces = (
        Random(0),
        [
            '"',
            "'",
            "*",
            "(",
            ")",
            " AND ",
            " OR ",
            "NOT ",
            "NEAR(",
            "text:",
            "^",
            "-",
            "\0",
            "%",
            "\\",
            "\udc80",
            "𬌗",
            "²",
            "痛",
        ],
    )
    for _ in range(60):
        question = "".join(random.choices(pieces, k=4)) + "痛风有哪些症状" + "".join(random.choices(pieces, k=4))
        assert graph.ask(question)["facts"][0]["object"] == "关节红肿", question


@pytest.mark.parametrize(
    ("question", "words"), [("", "no words"), (' "*？', "no words"), ("痛" * 100_000, "limit is")], ids=range(3)
)
def test_an_empty_or_endless_question_is_refused(graph, workspace, question, words):
    assert workspace("ask", question).failed_with(words)


def test_a_closed_graph_says_so(graph):
    graph.close()
    with pytest.raises(kgbuild.KgbuildError, match="closed"):
        graph.ask("痛风")


def test_a_store_of_format_2_has_its_passages_with_only_the_outermost_heading(workspace):
    restore("format-2")
    with kgbuild.open_graph() as graph:
        with pytest.raises(kgbuild.KgbuildError):
            graph.ask("")
        answer = graph.ask("痛风每天饮水多少？用什么药？")
    assert "别嘌呤醇" in [fact["object"] for fact in answer["facts"]]
    assert "两千毫升" in answer["passages"][0]["text"]
    assert answer["passages"][0]["section"] == ["痛风"]


def test_a_run_stores_the_passages(project):
    project.write({"痛风.md": GOUT})
    project.ok("run", "corpus")
    assert "两千毫升" in project.ok("ask", "痛风每天饮水多少？").out


@pytest.mark.parametrize("seed", range(5))
def test_passages_are_short_lie_where_they_say_and_miss_no_sentence(workspace, seed):
    random = Random(seed)
    sentences = [f"第{number}句" + "痛风，" * random.choice([1, 5, 60]) + "完。" for number in range(40)]
    text = "".join(one + random.choice(["", "", "\n\n", "\n\n## 治疗\n\n"]) for one in sentences)
    workspace.write({"a.md": text})
    (document,) = read_file(Path("corpus/a.md"), Fields())
    passages = list(passages_of(document))
    assert max(len(passage.text) for passage in passages) <= 300
    assert all(one.text.split() == document.text[one.start : one.end].split() for one in passages)
    assert all(any(sentence in passage.text for passage in passages) for sentence in sentences)


def test_terms_are_pairs_of_hanzi_words_and_numbers():
    assert search_terms("口服ＡＣＥＩ類药物，钾3.5") == ["口服", "acei", "类药", "药物", "钾", "3", "5"]
