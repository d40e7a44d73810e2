from pathlib import Path

from tests.helpers import fill_store, statement

PENICILLIN, THEOPHYLLINE = statement("肺炎", "药物治疗", "青霉素"), statement("哮喘", "药物治疗", "茶碱")


def load(workspace, documents, *options, out="kg", name="test"):
    """Make the store hold `documents` and load it. Returns what was said."""
    fill_store(documents, out, name)
    return workspace.ok("export", out, "--to", "neo4j", *options).err


def aliases(table):
    """The options for an alias table, given as YAML."""
    Path("aliases.yaml").write_text(table, encoding="utf-8")
    return "--aliases", "aliases.yaml"


def names(cypher):
    return {name for (name,) in cypher("MATCH (n:Entity) RETURN n.name")}


def pairs(cypher):
    return set(map(tuple, cypher("MATCH (s:KgbuildEntity)-[]->(o:KgbuildEntity) RETURN s.name, o.name")))


def snapshot(cypher):
    """Everything in the database. `restore` puts it back, as restoring a backup would."""
    return (
        cypher("MATCH (n) RETURN labels(n), properties(n)"),
        cypher("MATCH (s)-[r]->(o) RETURN s.id, type(r), o.id, properties(r)"),
    )


def restore(cypher, contents):
    nodes, edges = contents
    cypher("MATCH (n) DETACH DELETE n")
    cypher("UNWIND $rows AS row CREATE (n) SET n = row[1], n:$(row[0])", rows=nodes)
    cypher(
        "UNWIND $rows AS row MATCH (s {id: row[0]}), (o {id: row[2]}) CREATE (s)-[r:$(row[1])]->(o) SET r = row[3]",
        rows=edges,
    )
