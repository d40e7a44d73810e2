"""Neo4j, over Bolt and through `neo4j-admin database import`."""
