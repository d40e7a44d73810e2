# Rebuilds the bundled model:  kgbuild train medical --data CMEIE_FOLDER --out my-medical
schema: medical
start_from: medical-undistilled.yaml
teacher: medical-base
seed: 0

stages:
  - epochs: 1
    files: [train.jsonl]
    partial_files: [train_partial.jsonl]
    unlabelled_files: [unlabelled.jsonl]
validation_file: valid.jsonl

augmentation:
  move_topic: 0.25
  join: 0.5
  parallel_clauses: 0.2
  empty_passages: 0.08
crossing_weight: 2
naming_weight: 0.6

batch_pieces: 900
encoder_learning_rate: 6.0e-5
head_learning_rate: 3.0e-4
# Exact matches are a stricter test than "supported by its evidence"; docs/accuracy.md has both.
graph_precision: 0.66
