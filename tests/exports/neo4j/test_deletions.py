from pathlib import Path

import pytest

from kgbuild.exports.neo4j import database, sync
from tests.exports.neo4j.loading import PENICILLIN, THEOPHYLLINE, aliases, load, names, pairs, restore, snapshot
from tests.helpers import statement, write_verdicts

BOTH = {"a": [PENICILLIN], "b": [THEOPHYLLINE]}
GOUT = {"c": [statement("痛风", "药物治疗", "别嘌醇")]}
WITHOUT_IT, WITH_IT = {("肺炎", "青霉素")}, {("肺炎", "青霉素"), ("哮喘", "茶碱")}


@pytest.fixture
def deleted(workspace, cypher):
    load(workspace, BOTH)
    cypher("MATCH ({name: '哮喘'})-[r]->() DELETE r")
    return workspace


def test_a_deleted_edge_stays_deleted_and_every_load_says_what_to_do(deleted, cypher):
    for documents in (BOTH, BOTH | {"more": [THEOPHYLLINE]}):
        said = load(deleted, documents)
        assert pairs(cypher) == WITHOUT_IT
        assert all(words in said for words in ("哮喘 -药物治疗-> 茶碱", "kgbuild review", "--restore-deleted"))
    assert ("哮喘", "药物治疗", "茶碱") in deleted.facts()
    load(deleted, BOTH, "--restore-deleted")
    assert "not restored" not in load(deleted, BOTH)
    assert pairs(cypher) == WITH_IT
    assert not Path("kg/neo4j-deleted.csv").exists()


def test_the_list_of_deleted_edges_rejects_them_for_good(deleted, cypher):
    load(deleted, BOTH)
    assert "not restored" not in deleted.ok("review", "kg/neo4j-deleted.csv", "--to", "neo4j").err
    assert deleted.facts() == {("肺炎", "药物治疗", "青霉素")}
    write_verdicts(("哮喘", "药物治疗", "茶碱", "clear"))
    deleted.ok("review", "verdicts.csv", "--to", "neo4j")
    assert pairs(cypher) == WITH_IT


def test_accepting_an_edge_brings_it_back_but_does_not_outrank_a_later_deletion(deleted, cypher):
    write_verdicts(("哮喘", "药物治疗", "茶碱", "accept"))
    deleted.ok("review", "verdicts.csv", "--to", "neo4j")
    assert pairs(cypher) == WITH_IT
    cypher("MATCH ({name: '哮喘'})-[r]->() DELETE r")
    assert "not restored" in load(deleted, BOTH)
    assert pairs(cypher) == WITHOUT_IT


def test_it_stays_deleted_when_it_goes_and_comes_back_or_is_renamed(deleted, cypher):
    load(deleted, {"a": [PENICILLIN]})
    load(deleted, BOTH)
    assert pairs(cypher) == WITHOUT_IT
    assert "支气管哮喘 -药物治疗-> 茶碱" in load(deleted, BOTH, *aliases("支气管哮喘: [哮喘]"))
    assert pairs(cypher) == WITHOUT_IT


def test_an_edge_deleted_under_an_alias_stays_deleted_without_it(workspace, cypher):
    load(workspace, BOTH, *aliases("支气管哮喘: [哮喘]"))
    cypher("MATCH ({name: '支气管哮喘'})-[r]->() DELETE r")
    load(workspace, BOTH, *aliases("无关: [无关的]"))
    assert pairs(cypher) == WITHOUT_IT


def test_a_deleted_node_returns_only_for_a_new_edge(workspace, cypher):
    load(workspace, BOTH)
    cypher("MATCH (n {name: '茶碱'}) DETACH DELETE n")
    load(workspace, BOTH)
    assert names(cypher) == {"肺炎", "青霉素", "哮喘"}
    load(workspace, BOTH | {"c": [statement("慢阻肺", "药物治疗", "茶碱")]})
    assert pairs(cypher) == WITHOUT_IT | {("慢阻肺", "茶碱")}


@pytest.mark.parametrize("emptied", ["n", "n:Entity"])
def test_an_emptied_database_is_filled_again_and_says_that_it_restores(deleted, cypher, emptied):
    load(deleted, BOTH)
    cypher(f"MATCH ({emptied}) DETACH DELETE n")
    assert "restored any edge that a person deleted" in load(deleted, BOTH)
    assert pairs(cypher) == WITH_IT


def test_each_database_has_its_own_deletions_and_kept_properties(deleted, cypher):
    cypher("MATCH ()-[r]->() SET r.note = '一'")
    load(deleted, {"b": [THEOPHYLLINE]} | GOUT)
    first = snapshot(cypher)
    cypher("MATCH (n) DETACH DELETE n")
    load(deleted, BOTH)
    assert cypher("MATCH ()-[r]->() RETURN r.note") == [[None], [None]]
    restore(cypher, first)
    load(deleted, BOTH)
    assert cypher("MATCH (s)-[r]->() RETURN s.name, r.note") == [["肺炎", "一"]]


def test_what_a_restored_backup_lacks_was_not_deleted_by_a_person(deleted, cypher):
    backup = snapshot(cypher)
    load(deleted, BOTH | GOUT)
    restore(cypher, backup)
    load(deleted, BOTH | GOUT)
    assert pairs(cypher) == WITHOUT_IT | {("痛风", "别嘌醇")}


def test_a_load_that_was_cut_off_is_finished_less_what_a_person_deleted_meanwhile(workspace, cypher, monkeypatch):
    def stop_half_way(edge, graph, real=sync.edge_properties, calls=iter(range(50))):  # noqa: B008
        if next(calls, None) is None:
            raise KeyboardInterrupt
        return real(edge, graph)

    many = {"a": [statement("肺炎", "药物治疗", f"药{number}") for number in range(100)]}
    load(workspace, {})
    with monkeypatch.context() as patch:
        patch.setattr(database, "_BATCH_ROWS", 10)
        patch.setattr(sync, "_BATCHES_AHEAD", 0)
        patch.setattr(sync, "edge_properties", stop_half_way)
        with pytest.raises(AssertionError):
            load(workspace, many)
    assert len(pairs(cypher)) == 50
    cypher("MATCH ()-[r]->({name: '药0'}) DELETE r")
    assert "(1: 肺炎 -药物治疗-> 药0)" in load(workspace, many)
    assert len(pairs(cypher)) == 99
