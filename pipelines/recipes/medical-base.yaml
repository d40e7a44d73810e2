# Rebuilds the bundled model:  kgbuild train medical-base --data CMEIE_FOLDER --out my-medical-base
schema: medical
encoder: google-bert/bert-base-chinese
adapter_rank: 32
dropout: 0
head: extended
seed: 0

# The last stage sees only labels of the kind that the model is scored on.
stages:
  - epochs: 2
    files: [train.jsonl, train_v2.jsonl]
    partial_files: [train_partial.jsonl]
  - epochs: 1
    files: [train.jsonl, train_v2.jsonl]
  - epochs: 1
    files: [train.jsonl]
validation_file: valid.jsonl

augmentation:
  move_topic: 0.25
  join: 0.5
  parallel_clauses: 0.2
  empty_passages: 0.08
  rare_predicates: 0.015
crossing_weight: 2
naming_weight: 0.6

batch_pieces: 700
encoder_learning_rate: 3.0e-4
head_learning_rate: 6.0e-4
# Exact matches are a stricter test than "supported by its evidence"; docs/accuracy.md has both.
graph_precision: 0.66
