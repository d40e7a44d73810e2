# Distils a model of the shape of `medical-fast` from teachers. It needs a large GPU, and has been run on tiny models only.
#   kgbuild train medical-fast --data DATA_FOLDER --out my-medical-fast
schema: medical
teacher: medical-teacher.yaml
teacher_seeds: 4
teacher_weight: 1
narrow: {layers: 6, width: 256}

stages:
  - epochs: 10
    files:
      - cmeie/train.jsonl
      - cmeie/train_v2.jsonl
      - passages/train.jsonl
      - passages/written.jsonl
      - passages/guidelines_train.jsonl
    partial_files: [cmeie/train_partial.jsonl]
    unlabelled_files: [passages/unlabelled.jsonl, cmeie/unlabelled.jsonl]
    variations: 4
    keep_lessons: true
predicates: {passages/guidelines_train.jsonl: all}
validation_file: cmeie/valid.jsonl

augmentation:
  move_topic: 0.25
  other_headings: 0.6
  other_names: 0.65
  join: 0.5
  joined_sentences: 0.1
  parallel_clauses: 0.2
  empty_passages: 0.08
  rare_predicates: 0.015
naming_weight: 0.6

batch_pieces: 20000
dropout: 0
encoder_learning_rate: 6.0e-4
head_learning_rate: 1.0e-3
# An exact match is a stricter test than "supported by its evidence".
graph_precision: 0.66
