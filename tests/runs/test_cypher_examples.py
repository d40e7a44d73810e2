from tests.helpers import REPOSITORY, cypher_examples


def test_every_cypher_example_in_the_manual_finds_something_in_the_samples(project, cypher):
    project.ok("run", REPOSITORY / "samples/corpus", "--to", "neo4j")
    examples = cypher_examples()
    assert len(examples) >= 8
    assert [example for example in examples if not cypher(example)] == []
