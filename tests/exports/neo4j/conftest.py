import pytest


@pytest.fixture
def bare(cypher):
    """`cypher`, on a database with no constraint or index, and left so."""

    def drop_all():
        for (name,) in cypher("SHOW CONSTRAINTS YIELD name"):
            cypher(f"DROP CONSTRAINT `{name}`")
        for (name,) in cypher("SHOW INDEXES YIELD name, type WHERE type <> 'LOOKUP' RETURN name"):
            cypher(f"DROP INDEX `{name}`")

    drop_all()
    yield cypher
    drop_all()
