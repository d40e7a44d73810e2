from tests.helpers import REPOSITORY
from tests.manual import PAGES, examples, shows


def as_text(value):
    return f"[{', '.join(map(as_text, value))}]" if isinstance(value, list) else str(value)


def test_each_cypher_example_gives_the_rows_that_the_manual_shows(project, cypher):
    project.ok("run", REPOSITORY / "samples/corpus", "--to", "neo4j")
    queries = [example for page in PAGES for example in examples(page, "cypher")]
    assert len(queries) >= 8
    missing = {}
    for query, shown in queries:
        rows = [" | ".join(map(as_text, row)) for row in cypher(query)]
        assert shown, f"Put some of its rows in a text block after {query}: {rows[:5]}"
        missing |= {line: rows for line in shown.splitlines() if not any(shows(line, row) for row in rows)}
    assert missing == {}
