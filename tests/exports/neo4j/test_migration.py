import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from kgbuild.exports.neo4j import preflight
from kgbuild.graph.nodes import edge_id, node_id
from tests.exports.neo4j.loading import aliases, load, pairs, restore, snapshot
from tests.helpers import expected_in_neo4j, neo4j_edges, statement


def restore_released(name, bare):
    folder = Path(__file__).with_name(name)
    Path("kg").mkdir()
    with closing(sqlite3.connect("kg/kgbuild.sqlite")) as db:
        db.executescript((folder / "store.sql").read_text(encoding="utf-8"))
    lines = list(map(json.loads, (folder / "database.jsonl").read_bytes().splitlines()))
    for line in lines:
        if "schema" in line:
            bare(line["schema"])
    restore(bare, [[list(line[kind].values()) for line in lines if kind in line] for kind in ("node", "edge")])


@pytest.fixture
def old(workspace, bare):
    """The store and the database as commit 4460288 wrote them, with a person's work added."""
    restore_released("format_1", bare)
    bare("MATCH (s {name: '支气管哮喘'})-[r]->() SET s.icd = 'J45', s:Mine, r.review = '已核'")
    bare("MATCH (n {name: '茶碱'}) CREATE (:Note)-[:ABOUT]->(n)")
    bare("CREATE (:Entity {id: 'theirs', name: '别人的'})")
    return workspace


def contents(cypher):
    """Less what format 3 adds to an edge that has no qualifiers."""
    nodes, edges = snapshot(cypher)
    for *_, own in edges:
        for name in ("conditional", "kgbuild_fields", "kgbuild_digest"):
            own.pop(name, None)
        own["evidence"] = [{"qualifiers": []} | json.loads(piece) for piece in own.get("evidence", ())]
    nodes = [(sorted(set(labels) - {"KgbuildEntity"}), own) for labels, own in nodes if labels != ["KgbuildGraph"]]
    return sorted(json.dumps(item, sort_keys=True) for item in (*nodes, *edges))


def test_a_graph_of_format_1_opens_whole(old, cypher):
    before = contents(cypher)
    said = old.ok("export", "--to", "neo4j").err
    assert "moves to format 3" in said
    assert "'test': 5 edges written\n" in said
    assert contents(cypher) == before
    assert neo4j_edges(cypher, "test") == expected_in_neo4j(old.edges())
    assert dict(cypher("MATCH (g:KgbuildGraph) RETURN g.name, g.format_version")) == {"test": 3, "other": 1}
    assert cypher("SHOW INDEXES YIELD name, labelsOrTypes WHERE 'Entity' IN labelsOrTypes RETURN name") == []
    assert cypher("MATCH (n:Entity) WHERE NOT n:KgbuildEntity RETURN n.name") == [["别人的"]]
    assert cypher("CALL db.index.fulltext.queryNodes('kgbuild_names', '痛风') YIELD node RETURN node.graph") == [
        ["other"]
    ]
    cypher("CREATE (:Entity {id: 'theirs'})")


def test_properties_follow_an_alias_table_that_changes_with_the_upgrade(old, cypher):
    old.ok("export", "--to", "neo4j", *aliases("气喘: [哮喘]"))
    assert cypher("MATCH (s:Mine)-[r]->() RETURN s.name, s.icd, r.review") == [["气喘", "J45", "已核"]]


def test_an_edge_deleted_before_the_upgrade_is_not_restored(old, cypher):
    cypher("MATCH ()-[r]->({name: '红霉素'}) DELETE r")
    assert "not restored (1: 肺炎 -药物治疗-> 红霉素)" in old.ok("export", "--to", "neo4j").err
    assert ("肺炎", "红霉素") not in pairs(cypher)


def test_a_load_of_format_1_that_was_cut_off_is_finished_and_says_so(old, cypher):
    cypher("MATCH ()-[r:药物治疗 {graph: 'test'}]->() DELETE r")
    assert "Neo4j lacks some of the store's edges (4: " in old.ok("export", "--to", "neo4j").err
    assert neo4j_edges(cypher, "test") == expected_in_neo4j(old.edges())


def test_a_migration_that_is_cut_off_is_taken_up_again(old, cypher, monkeypatch):
    def stop(session):
        raise KeyboardInterrupt

    before = contents(cypher)
    with monkeypatch.context() as patch:
        patch.setattr(preflight, "ensure_indexes", stop)
        assert old("export", "--to", "neo4j").status != 0
    assert "moves to format 3" in old.ok("export", "--to", "neo4j").err
    assert contents(cypher) == before


def test_names_that_are_now_one_keep_what_people_did_to_them(old, cypher):
    for former, name in {"茶碱": "氨-茶碱", "青霉素": "β-内酰胺类", "红霉素": "β内酰胺类"}.items():
        with closing(sqlite3.connect("kg/kgbuild.sqlite")) as db, db:
            db.execute("UPDATE statements SET object = ?1, full_object = ?1 WHERE object = ?2", (name, former))
        cypher(
            "MATCH (n {name: $former}) SET n.name = $name, n.id = $id",
            former=former,
            name=name,
            id=node_id("test", name),
        )
    for element, *ends in cypher("MATCH (s)-[r {graph: 'test'}]->(o) RETURN elementId(r), s.id, type(r), o.id"):
        cypher("MATCH ()-[r]->() WHERE elementId(r) = $r SET r.kgbuild_id = $id", r=element, id=edge_id(*ends))
    cypher("MATCH ({name: '肺部感染'})-[r]->() SET r.mine = 1")
    cypher("MATCH ()-[r:临床表现]->() DELETE r")
    assert "not restored (1: 肺炎 -临床表现-> 发热)" in old.ok("export", "--to", "neo4j").err
    assert pairs(cypher) - {("痛风", "别嘌醇")} == {
        ("支气管哮喘", "氨-茶碱"),
        ("肺炎", "β-内酰胺类"),
        ("肺部感染", "β-内酰胺类"),
    }
    assert cypher("MATCH (:Note)-->(n)<-[r]-(:Mine) RETURN n.name, r.review") == [["氨-茶碱", "已核"]]
    assert cypher("MATCH ({name: '肺部感染'})-[r]->() RETURN r.mine") == [[1]]
    assert cypher("MATCH (n) WHERE n.name ENDS WITH '内酰胺类' RETURN count(n)") == [[1]]


def test_a_graph_of_format_2_opens_whole_with_what_people_did_to_it(workspace, bare):
    restore_released("format_2", bare)
    bare("MATCH ()-[r]->({name: '青霉素'}) SET r.mine = 1")
    before = contents(bare)
    bare("MATCH ()-[r]->({name: '茶碱'}) SET r.conditional = '我的'")
    said = workspace.ok("export", "--to", "neo4j").err
    assert all(words in said for words in ("moves to format 3", "not restored (1: 肺炎 -药物治疗-> 红霉素)"))
    assert bare(
        "MATCH ()-[r]->({name: '茶碱'}) WITH r, r.user_conditional AS own REMOVE r.user_conditional RETURN own"
    ) == [["我的"]]
    assert contents(bare) == before
    assert bare("MATCH ()-[r]->() RETURN r.conditional, count(*)") == [[False, 4]]
    assert bare("MATCH (g:KgbuildGraph) RETURN g.format_version") == [[3]]
    assert "format 3" not in load(workspace, {"c": [statement("痛风", "药物治疗", "别嘌醇")]})
    assert bare("MATCH ()-[r]->() RETURN r.note") == [["已核"]]


def test_a_newer_format_is_refused_unchanged(old, cypher):
    cypher("MATCH (g:KgbuildGraph) SET g.format_version = 4")
    before = snapshot(cypher)
    assert old("export", "--to", "neo4j").failed_with("Upgrade kgbuild")
    assert snapshot(cypher) == before
