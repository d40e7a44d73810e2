"""The graph that the store keeps, beside one that is projected afresh."""

import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest

from kgbuild.graph import index
from kgbuild.graph.index import keep_indexed
from kgbuild.graph.projection import Graph
from kgbuild.runs.saving import Saver
from kgbuild.store.codes import Basis, CodeEntry, add_codes
from kgbuild.store.roots import move_file
from kgbuild.store.store import open_store, read_store
from kgbuild.store.tables import DocumentKey, FileKey, Reading
from kgbuild.store.view import View
from kgbuild.text.name_keys import name_key
from tests.helpers import fill_store, statement, write_verdicts

NAMES = ["头部CT", "頭部ct", "发热", "發熱", "哮喘", "痛风", "吗啡", "嗎啡", "吗啡片", "贫血"]
PREDICATES = ["药物治疗", "病因", "禁忌"]
ALIASES = [{}, {"哮喘": "痛风"}, {"发热": "高热", "贫血": "高热"}, {"吗啡片": "嗎啡"}]


def triple(random):
    return random.choice(NAMES), random.choice(PREDICATES), random.choice(NAMES)


def statements(random, count):
    found = [
        statement(*triple(random), kind, round(random.random(), 2), random.sample(["疾病", "药物"], 2))
        for kind in random.choices(["affirmed", "affirmed", "possible", "negated"], k=count)
    ]
    return [one._replace(subject="AS") if random.random() < 0.1 else one for one in found]


def add(store, name, found):
    store.add(DocumentKey(".", name, name), Reading(repr(found), "test", 0, ""), found)


def review(workspace, random):
    subject, predicate, obj = triple(random)
    workspace("review", write_verdicts((subject, predicate, obj, random.choice(["accept", "reject", "clear"]))))


def tables(db):
    """All their rows, but for when each was written."""
    rows = {}
    for table in sorted(index.TABLES.keys() - {"removed"}):
        columns = [name for _, name, *_ in db.execute(f"PRAGMA table_info({table})") if name != "revision"]
        rows[table] = sorted(db.execute(f"SELECT {', '.join(columns)} FROM {table}"), key=repr)
    return rows


def projected_afresh(store):
    store.connection.execute("DELETE FROM index_state")
    store.connection.before_commit = None
    graph = Graph(store, store.view())
    assert not graph.revision
    return tables(graph.db)


def change(store, random):
    keys, kind = sorted(store.documents(".")), random.choice(["add", "add", "remove", "move", "aliases"])
    if kind == "aliases":
        store.set_view(replace(store.view(), aliases=random.choice(ALIASES)))
    elif kind == "add" or not keys:
        add(store, f"{random.randrange(6)}.txt", statements(random, 6))
    elif kind == "remove":
        store.remove([random.choice(keys)])
    else:
        with store.connection as db:
            move_file(db, FileKey(".", random.choice(keys).file), FileKey(".", f"moved{random.random()}.txt"))


@pytest.mark.parametrize("seed", range(4))
def test_after_any_changes_the_stored_graph_equals_a_fresh_one_and_says_what_changed(workspace, seed):
    random, nodes, edges, revision, n_partial = Random(seed), {}, {}, "", 0
    fill_store({})
    for step in range(30):
        if step % 6 == 5 and seed % 2:
            review(workspace, random)
        with open_store(Path("kg")) as store:
            index.keep_indexed(store)
            if seed == 2 and step == 0:
                codes = [CodeEntry(name_key(name), Basis.NAME, "ICD-10", "J45.9", name) for name in ("哮喘", "AS")]
                add_codes(store, "tables", codes, kept=[])
                store.set_view(replace(store.view(), codes="tables"))
            change(store, random)
        with read_store(Path("kg")) as store, open_store(Path("kg")) as other:
            graph = Graph(store, store.view())
            assert graph.revision
            with closing(sqlite3.connect(":memory:", factory=type(store.connection))) as copy:
                other.connection.backup(copy)
                assert tables(graph.db) == projected_afresh(type(store)(copy)), step

            now = {node.id: node for node in graph.nodes()}, {edge.id: edge for edge in graph.edges()}
            if changes := graph.changes_since(revision):
                assert applied(nodes, changes.nodes, changes.removed_nodes) == now[0]
                assert applied(edges, changes.edges, changes.removed_edges) == now[1]
                n_partial += len(changes.edges) < len(now[1])
            (nodes, edges), revision = now, graph.revision
    assert n_partial > 10


def applied(items, changed, removed):
    return {key: item for key, item in items.items() if key not in removed} | {item.id: item for item in changed}


@pytest.mark.parametrize("seed", range(5))
def test_at_another_score_the_graph_around_a_name_is_that_part_of_the_whole(workspace, seed):
    random = Random(seed)
    fill_store({"a.txt": statements(random, 25)})
    for _ in range(4):
        review(workspace, random)
    with read_store(Path("kg")) as store:
        view = store.view().at(0.3)
        whole = Graph(store, view)
        expected = {name: (node, list(whole.edges_of(name))) for name in NAMES if (node := whole.node_named(name))}
        assert len(expected) > 5
        verdicts = [edge.is_rejected for edge in whole.reviewed() if edge.is_rejected or edge.assertion != "negated"]
        listed = [
            *(len(list(items)) for items in (whole.nodes(), whole.edges(), whole.denied())),
            *map(verdicts.count, (False, True)),
        ]
        assert [whole.counts[name] for name in ("nodes", "edges", "denied", "accepted", "rejected")] == listed
        for name, (node, edges) in expected.items():
            part = Graph(store, view, around=[name])
            assert (part.node_named(name), list(part.edges_of(name))) == (node, edges)


def test_one_more_document_costs_the_same_beside_a_hub_a_hundred_times_the_size(workspace):
    def steps(n_edges):
        Path(out := f"kg{n_edges}").mkdir()
        with open_store(Path(out), create=True) as store:
            index.keep_indexed(store)
            store.set_view(View("test", 0.5))
            store.add_extractor("test", {})
            add(store, "a.txt", [statement("高血压", "药物治疗", f"药{number}") for number in range(n_edges)])
            counted = []
            store.connection.set_progress_handler(lambda: counted.append(1), 10)
            add(store, "b.txt", [statement("高血压", "药物治疗", "药1"), statement("高血压", "病因", "肥胖")])
        return len(counted)

    assert steps(2000) < 1.2 * steps(20)


def test_a_document_and_its_edges_are_stored_together_or_not_at_all(workspace, monkeypatch):
    def cut_off(*arguments):
        raise KeyboardInterrupt

    fill_store({"a.txt": [statement("痛风", "药物治疗", "别嘌醇")]})
    with open_store(Path("kg")) as store:
        index.keep_indexed(store)
        store.metadata.set("unfinished", True)
        monkeypatch.setattr(index, "write_edges", cut_off)
        with pytest.raises(KeyboardInterrupt):
            add(store, "b.txt", [statement("痛风", "药物治疗", "非布司他")])
        with read_store(Path("kg")) as reader:
            graph = Graph(reader, reader.view())
            assert (reader.roots(), graph.counts["nodes"], bool(graph.revision)) == ({".": 1}, 2, True)


def test_documents_share_a_transaction_once_commits_take_too_long(workspace, monkeypatch):
    def slow_commit():
        commits.append(store.roots()["."])
        now[0] += 2

    now, commits = [0.0], []
    monkeypatch.setattr("kgbuild.runs.saving.time", SimpleNamespace(monotonic=lambda: now[0]))
    fill_store({})
    with open_store(Path("kg")) as store:
        store.connection.before_commit = slow_commit
        saver = Saver(store.connection)
        for number in range(4):
            saver.add(lambda number=number: add(store, f"{number}.txt", []))
        assert commits == [1]
        now[0] += 20
        saver.commit_if_due()
        assert commits == [1, 4]


def test_documents_that_wait_for_a_commit_are_already_written_and_outlast_one_that_fails(workspace, monkeypatch):
    def interrupted():
        add(store, "cut.txt", [statement("肺炎", "药物治疗", "红霉素")])
        raise KeyboardInterrupt

    monkeypatch.setattr("kgbuild.runs.saving._FREE_SECONDS", -100)
    fill_store({})
    with open_store(Path("kg")) as store:
        keep_indexed(store)
        saver = Saver(store.connection)
        saver.add(lambda: add(store, "whole.txt", [statement("肺炎", "药物治疗", "青霉素")]))
        assert (store.roots(), store.connection.in_transaction) == ({".": 1}, True)
        with pytest.raises(KeyboardInterrupt):
            saver.add(interrupted)
        saver.commit()
    with open_store(Path("kg")) as store:
        assert [edge.object for edge in Graph(store, store.view()).edges()] == ["青霉素"]


def test_a_transaction_that_was_left_open_does_not_keep_documents_from_being_committed(workspace):
    fill_store({})
    with open_store(Path("kg")) as store:
        store.connection.begin()
        Saver(store.connection).add(lambda: add(store, "whole.txt", []))
    with open_store(Path("kg")) as store:
        assert store.roots() == {".": 1}
