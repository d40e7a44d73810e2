"""The queries of docs/neo4j.md."""

import pytest

from tests.exports.neo4j.loading import load
from tests.helpers import cypher_examples, drug_documents, qualified_documents, statement

QUERIES = cypher_examples()


def query_with(words):
    (query,) = (query for query in QUERIES if words in query)
    return query


@pytest.fixture
def loaded(workspace, cypher):
    statements = [
        statement("支气管哮喘", "药物治疗", "沙丁胺醇"),
        statement("肺炎", "药物治疗", "阿莫西林/克拉维酸"),
        statement("肺炎", "药物治疗", "阿奇霉素", when="急性发作期"),
        statement("COPD", "并发症", "肺心病", types=("疾病", "疾病"))._replace(full_subject="慢阻肺"),
        statement("阿司匹林", "慎用", "有痛风史者", types=("药物", "人群")),
        statement("别嘌醇", "禁忌", "痛风", "negated", types=("药物", "疾病")),
        *(statement(name, "临床表现", "咳嗽", types=("疾病", "症状")) for name in ("支气管哮喘", "肺炎")),
    ]
    load(workspace, drug_documents() | qualified_documents() | {"高血压.txt": statements}, name="corpus")
    return cypher


def test_every_query_finds_something(loaded):
    assert len(QUERIES) >= 8
    assert [query for query in QUERIES if not loaded(query)] == []


def test_the_search_takes_any_part_of_a_name_or_an_alias(loaded):
    def search(text):
        return {row[0] for row in loaded(query_with("'哮喘'").replace("'哮喘'", "$text"), text=text)}

    assert search("肺") == {"肺炎", "肺心病", "慢阻肺"}
    assert search("阿莫西林/克拉维酸") == search("林/") == {"阿莫西林/克拉维酸"}
    assert search("cop") == {"慢阻肺"}
    assert search('("*') == set()
    indexed = "CALL db.index.fulltext.queryNodes('kgbuild_names', $text) YIELD node RETURN node.name"
    assert loaded(indexed, text='"阿莫西林/克拉维酸"') == [["阿莫西林/克拉维酸"]]


def test_what_a_patient_with_gout_must_avoid(loaded):
    found = [row[:3] for row in loaded(query_with("'痛风'"))]
    assert found == [["氢氯噻嗪", "禁忌", "痛风"], ["阿司匹林", "慎用", "有痛风史者"]]


def test_filters_on_conditions(loaded):
    assert [row[0] for row in loaded(query_with("'急性发作'"))] == ["阿奇霉素"]
    general = {row[2] for row in loaded(query_with("NOT r.conditional"))}
    assert general & {"ACEI", "氨氯地平", "卡托普利", "呋塞米"} == {"氨氯地平", "呋塞米"}


def test_drug_facts_have_their_types_and_labels(loaded):
    found = loaded("MATCH (:药物 {name: '氢氯噻嗪'})-[r]->(o) RETURN type(r), o.name, labels(o)")
    assert {(predicate, name, *set(labels) - {"Entity", "KgbuildEntity"}) for predicate, name, labels in found} == {
        (one.predicate, one.object, one.object_type) for one in drug_documents()["说明书.txt"]
    }
