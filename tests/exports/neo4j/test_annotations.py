import json
import sqlite3
from contextlib import closing
from random import Random

import pytest

from kgbuild.exports.neo4j import annotations
from tests.exports.neo4j.loading import PENICILLIN, THEOPHYLLINE, aliases, load, names
from tests.helpers import statement, write_verdicts

WEAK = statement("肺炎", "药物治疗", "红霉素", score=0.6)
TWO_NAMES = {"a": [PENICILLIN, statement("肺部感染", "药物治疗", "青霉素")]}
MERGE, NO_MERGE = "肺炎: [肺部感染]", "无关: [无关的]"


def on_edges(cypher, name="note"):
    return dict(cypher("MATCH (s)-[r]->() RETURN s.name, r[$name]", name=name))


def on_nodes(cypher, name="note"):
    return dict(cypher("MATCH (n:疾病) RETURN n.name, n[$name]", name=name))


def annotate(cypher, name, note):
    cypher("MATCH (s {name: $name})-[r]->() SET s.note = $note, r.note = $note", name=name, note=note)


def in_store():
    with closing(sqlite3.connect("kg/kgbuild.sqlite")) as db:
        return [json.loads(text) for (text,) in db.execute("SELECT properties FROM neo4j_annotations")]


def test_values_of_every_type_outlast_a_higher_score(workspace, cypher):
    edge = "MATCH ()-[r]->({name: '红霉素'})"
    load(workspace, {"a": [PENICILLIN, WEAK]})
    cypher(
        f"{edge} SET r.ok = true, r.n = 9007199254740993, r.x = 1.0, r.nan = 0.0 / 0.0, r.`审核 人` = '甲\\n\"', "
        "r.none = [], r.days = [date('2024-02-29')], "
        "r.at = datetime('2024-11-03T01:30:00.123456789-05:00[US/Eastern]'), "
        "r.utc = datetime('2024-01-01T00:00Z'), r.west = datetime('2024-01-01T00:00-03:30'), "
        "r.local = localdatetime('2024-01-01T08:00'), r.time = time('08:00+08:00'), r.clock = localtime('08:00:00.5'), "
        "r.long = duration('P1Y2M-3DT4.000000005S'), r.where = point({longitude: 116, latitude: 40}), "
        "r.xyz = point({x: 1, y: 2, z: 3}), r.bytes = $data",
        data=b"\0\xff",
    )
    described = (
        f"{edge} UNWIND keys(r) AS key RETURN key, valueType(r[key]), toStringOrNull(r[key]), "
        "CASE WHEN key <> 'nan' THEN r[key] END ORDER BY key"
    )
    before = cypher(described)
    assert "kept in the store (1: 肺炎 -药物治疗-> 红霉素)" in load(
        workspace, {"a": [PENICILLIN, WEAK]}, "--min-score", 0.8
    )
    assert cypher(described) == []
    assert "put on what came back" in load(workspace, {"a": [PENICILLIN, WEAK]})
    assert cypher(described) == before
    assert in_store() == []


def test_an_edge_that_goes_and_comes_back_has_its_latest_properties(workspace, cypher):
    load(workspace, {"a": [PENICILLIN], "b": [THEOPHYLLINE]})
    for note in ("一", "二", None):
        annotate(cypher, "哮喘", note)
        load(workspace, {"a": [PENICILLIN]})
        assert "Your own" not in load(workspace, {"a": [PENICILLIN]})
        load(workspace, {"a": [PENICILLIN], "c": [THEOPHYLLINE]})
        assert on_edges(cypher) == on_nodes(cypher) == {"肺炎": None, "哮喘": note}


def test_properties_and_labels_follow_a_renaming_there_and_back(workspace, cypher):
    load(workspace, {"a": [THEOPHYLLINE]})
    annotate(cypher, "哮喘", "一")
    cypher("MATCH (n {name: '哮喘'}) SET n:`已 审`")
    for table, name in (("支气管哮喘: [哮喘]", "支气管哮喘"), ("气喘: [哮喘]", "气喘"), (NO_MERGE, "哮喘")):
        load(workspace, {"a": [THEOPHYLLINE]}, *aliases(table))
        assert on_edges(cypher) == on_nodes(cypher) == {name: "一"}
        assert cypher("MATCH (n:`已 审`) RETURN n.name") == [[name]]
    assert in_store() == []


def test_what_was_put_on_a_merged_item_reaches_its_part(workspace, cypher):
    load(workspace, {"a": [THEOPHYLLINE]}, *aliases("支气管哮喘: [哮喘]"))
    annotate(cypher, "支气管哮喘", "一")
    load(workspace, {"a": [THEOPHYLLINE]}, *aliases(NO_MERGE))
    assert on_edges(cypher) == on_nodes(cypher) == {"哮喘": "一"}


def test_an_edit_under_the_new_name_outranks_the_value_from_before(workspace, cypher):
    load(workspace, {"a": [THEOPHYLLINE]})
    annotate(cypher, "哮喘", "一")
    load(workspace, {"a": [THEOPHYLLINE]}, *aliases("支气管哮喘: [哮喘]"))
    annotate(cypher, "支气管哮喘", "二")
    load(workspace, {"a": [THEOPHYLLINE]}, *aliases(NO_MERGE))
    assert on_edges(cypher) == on_nodes(cypher) == {"哮喘": "二"}


def test_a_merge_that_is_undone_leaves_nothing_on_the_wrong_item(workspace, cypher):
    load(workspace, TWO_NAMES)
    annotate(cypher, "肺部感染", "一")
    load(workspace, TWO_NAMES, *aliases(MERGE))
    assert on_edges(cypher) == on_nodes(cypher) == {"肺炎": "一"}
    load(workspace, TWO_NAMES, *aliases(NO_MERGE))
    assert on_edges(cypher) == on_nodes(cypher) == {"肺炎": None, "肺部感染": "一"}


def test_values_that_clash_in_a_merge_are_both_kept(workspace, cypher):
    load(workspace, TWO_NAMES)
    annotate(cypher, "肺炎", "一")
    annotate(cypher, "肺部感染", "二")
    assert "met another value" in load(workspace, TWO_NAMES, *aliases(MERGE))
    assert on_edges(cypher) == on_nodes(cypher) == {"肺炎": "一"}
    assert in_store() == [{"note": "二"}] * 2
    load(workspace, TWO_NAMES, *aliases(NO_MERGE))
    assert on_edges(cypher) == on_nodes(cypher) == {"肺炎": "一", "肺部感染": "二"}


def test_a_persons_property_with_the_name_of_a_later_field_survives(workspace, cypher):
    def review(*verdict):
        write_verdicts(("肺炎", "药物治疗", "青霉素", *verdict))
        return workspace.ok("review", "verdicts.csv", "--to", "neo4j").err

    load(workspace, {"a": [PENICILLIN]})
    cypher("MATCH ()-[r]->() SET r.review = '已核', r.origin = '指南'")
    load(workspace, {"a": [PENICILLIN], "b": [PENICILLIN]})
    review("reject")
    review("clear")
    assert cypher("MATCH ()-[r]->() RETURN r.review, r.origin, r.support") == [["已核", "指南", 2]]
    assert "`user_review`" in review("accept")
    assert json.loads(on_edges(cypher, "review")["肺炎"])["verdict"] == "accept"
    review("clear", "The same file would count only once.")
    assert cypher("MATCH ()-[r]->() RETURN r.review, r.user_review, r.origin") == [[None, "已核", "指南"]]


def test_a_shared_abbreviation_moves_nothing(workspace, cypher):
    arthritis, atrium = (
        statement("RA", "药物治疗", "青霉素")._replace(full_subject=name) for name in ("类风湿关节炎", "右心房")
    )
    load(workspace, {"a": [arthritis], "b": [atrium]})
    annotate(cypher, "类风湿关节炎", "一")
    load(workspace, {"b": [atrium]})
    assert (on_edges(cypher), on_nodes(cypher)) == ({"右心房": None}, {"类风湿关节炎": "一", "右心房": None})


def test_a_merged_node_stays_for_a_persons_relationship(workspace, cypher):
    load(workspace, TWO_NAMES)
    cypher("MATCH (n {name: '肺部感染'}) SET n.note = '一' CREATE (:Note)-[:ABOUT]->(n)")
    load(workspace, TWO_NAMES, *aliases(MERGE))
    assert "肺部感染" in names(cypher)
    assert on_nodes(cypher)["肺炎"] == "一"
    assert "Your own" not in load(workspace, TWO_NAMES, *aliases(MERGE))


@pytest.mark.parametrize("step", ["keep_of_edges", "take_from_nodes", "_send", "give_back"])
def test_a_load_that_is_cut_off_loses_nothing(workspace, cypher, monkeypatch, step):
    real = getattr(annotations.Annotations, step)

    def then_stop(*arguments):
        real(*arguments)
        raise KeyboardInterrupt

    load(workspace, TWO_NAMES)
    annotate(cypher, "肺部感染", "一")
    with monkeypatch.context() as patch:
        patch.setattr(annotations.Annotations, step, then_stop)
        assert workspace("export", "--to", "neo4j", *aliases(MERGE)).status != 0
    assert "not restored" not in load(workspace, TWO_NAMES, *aliases(NO_MERGE))
    assert on_edges(cypher)["肺部感染"] == on_nodes(cypher)["肺部感染"] == "一"


def test_after_any_tables_scores_and_removals_each_item_has_its_own_properties_again(workspace, cypher):
    random, diseases = Random(0), "甲乙丙丁戊"
    documents = {
        name: [statement(name, "药物治疗", "青霉素", score=0.55 + number / 10)] for number, name in enumerate(diseases)
    }
    load(workspace, documents)
    cypher("MATCH (s)-[r]->() WHERE s.name <> '戊' SET s.note = s.name, r.note = s.name, r += $own", own={"ok": True})
    for _ in range(25):
        name, *merged = random.sample(diseases + "己庚", 3)
        some = {doc: documents[doc] for doc in random.sample(diseases, 4)}
        load(workspace, some, *aliases(f"{name}: [{', '.join(merged)}]"), "--min-score", random.choice([0.5, 0.7]))
    load(workspace, documents, *aliases(NO_MERGE))
    assert on_edges(cypher) == on_nodes(cypher) == {name: name for name in diseases} | {"戊": None}
    assert on_edges(cypher, "ok") == dict.fromkeys(diseases, True) | {"戊": None}
    assert in_store() == []
