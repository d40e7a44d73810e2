# Step 2 of distilling a medical model: all twelve layers are tuned on the labels.
schema: medical
encoder: medical-encoder.yaml

# CMeIE's files label neither the drug predicates nor denials, so on them those outputs are masked.
# The last stage has only the labels that are most like those that the model is scored on.
stages:
  - epochs: 3
    files:
      - cmeie/train.jsonl
      - cmeie/train_v2.jsonl
      - passages/train.jsonl
      - passages/written.jsonl
      - passages/guidelines_train.jsonl
    partial_files: [cmeie/train_partial.jsonl]
  - epochs: 2
    files:
      - cmeie/train.jsonl
      - cmeie/train_v2.jsonl
      - passages/train.jsonl
      - passages/written.jsonl
      - passages/guidelines_train.jsonl
  - epochs: 1
    files:
      - cmeie/train.jsonl
      - passages/train.jsonl
      - passages/written.jsonl
      - passages/guidelines_train.jsonl
predicates: {passages/guidelines_train.jsonl: all}
validation_file: cmeie/valid.jsonl

augmentation:
  move_topic: 0.25
  other_headings: 0.6
  other_names: 0.15
  join: 0.5
  joined_sentences: 0.1
  parallel_clauses: 0.2
  empty_passages: 0.08
  rare_predicates: 0.015
crossing_weight: 2
naming_weight: 0.6

batch_pieces: 3600
encoder_learning_rate: 9.0e-5
head_learning_rate: 8.0e-4
