# The model that medical.yaml goes on from.
schema: medical
encoder: google-bert/bert-base-chinese
layers: 4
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
crossing_weight: 2

batch_pieces: 900
encoder_learning_rate: 1.5e-4
head_learning_rate: 1.0e-3
