# Part of docker/compose.yaml. It stands here because Compose takes a relative path from the folder of the file that
# holds it, and CORPUS=./corpus must not mean docker/corpus.
services:
  corpus:
    volumes:
      # With no default, and never made if missing: any other folder would take your documents out of the graph.
      - type: bind
        source: ${CORPUS:?set CORPUS to the folder of your documents}
        target: /corpus
        read_only: true
        bind: { create_host_path: false }
