"""The values of `--to`."""

from enum import StrEnum


class Target(StrEnum):
    NETWORKX = "networkx"
    NEO4J = "neo4j"
    NEO4J_IMPORT = "neo4j-import"
    GEXF = "gexf"
    JSON = "json"
    CSV = "csv"
    TURTLE = "turtle"
