"""The values of `--to`, and the files of each. A new export is a module with its writers, and a line here."""

from enum import StrEnum
from typing import Self

Files = dict[str, str]
"""Each file's writer, as `module:function`. It is imported only when it is used, so that commands start quickly."""

TRIPLES, EXPLORER = "triples.jsonl", "graph.html"
ALWAYS: Files = {
    TRIPLES: "jsonl:write_triples",
    "denied.jsonl": "jsonl:write_denied",
    EXPLORER: "explorer.page:write_explorer",
}


class Target(StrEnum):
    files: Files

    NETWORKX = "networkx", {"graph.graphml": "graphml:write_graphml"}
    NEO4J = "neo4j"
    NEO4J_IMPORT = (
        "neo4j-import",
        {
            "neo4j-import/graph.csv": "neo4j.importer:write_owner",
            "neo4j-import/nodes.csv": "neo4j.importer:write_nodes",
            "neo4j-import/relationships.csv": "neo4j.importer:write_edges",
        },
    )
    GEXF = "gexf", {"graph.gexf": "networkx:write_gexf"}
    JSON = "json", {"graph.json": "networkx:write_node_link"}
    CSV = "csv", {"nodes.csv": "spreadsheet:write_nodes", "edges.csv": "spreadsheet:write_edges"}
    TURTLE = "turtle", {"graph.ttl": "turtle:write_turtle"}
    REVIEW = "review", {"review.xlsx": "review_sheet:write_review_sheet"}
    SUGGESTIONS = (
        "suggestions",
        {
            "suggested-aliases.xlsx": "suggestions:write_alias_suggestions",
            "suggested-codes.xlsx": "suggestions:write_code_suggestions",
        },
    )

    def __new__(cls, value: str, files: Files | None = None) -> Self:
        target = str.__new__(cls, value)
        target._value_, target.files = value, files or {}
        return target
