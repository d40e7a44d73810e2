# Starts Neo4j and loads the graph of a folder into it. In the repository's root, with NEO4J_PASSWORD set:
#   CORPUS=./corpus docker compose -f docker/compose.yaml up --build
services:
  neo4j:
    image: neo4j:5.26-community
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?set NEO4J_PASSWORD}
      NEO4J_dbms_usage__report_enabled: "false"
    ports: ["127.0.0.1:7474:7474", "127.0.0.1:7687:7687"]
    volumes: ["neo4j:/data"]
    healthcheck:
      test: ["CMD", "wget", "-q", "--spider", "http://127.0.0.1:7474"]
      interval: 5s
      retries: 40

  kgbuild:
    # That file mounts the folder that CORPUS names at /corpus.
    extends: { file: ../compose.corpus.yaml, service: corpus }
    build: { context: .., dockerfile: docker/Dockerfile, target: cpu }
    command: ["run", "/corpus", "--out", "/kg", "--to", "neo4j"]
    environment:
      NEO4J_URI: bolt://neo4j:7687
      NEO4J_PASSWORD: ${NEO4J_PASSWORD:?set NEO4J_PASSWORD}
    volumes: ["kg:/kg", "encoders:/home/kgbuild/.cache"]
    depends_on:
      neo4j: { condition: service_healthy }

volumes:
  neo4j:
  kg:
  encoders:
