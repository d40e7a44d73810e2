from kgbuild.extraction.pipeline import load_pipeline
from tests.helpers import REPOSITORY, cypher_examples


def test_every_cypher_example_in_the_manual_finds_something_in_the_samples(project, cypher):
    project.ok("run", REPOSITORY / "samples/corpus", "--to", "neo4j")
    reads_drug_facts = "禁忌" in load_pipeline("medical").manifest.labels.predicates
    examples = [example for example in cypher_examples() if reads_drug_facts or "禁忌" not in example]
    assert len(examples) >= 6
    assert [example for example in examples if not cypher(example)] == []
