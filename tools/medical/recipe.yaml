# Teaches a released medical model guidelines and qualifiers. tools/rebuild_model.py puts the files in place, and runs it.
start_from: released
# The old model as a teacher would repeat its mistakes on guidelines. The older data is shown again instead.
keep_knowledge: false
schema: medical
validation_file: passages/guidelines_valid.jsonl

stages:
  - epochs: 4
    files:
      - passages/guidelines_train.jsonl
      - medical/labelled.jsonl
      - medical/written.jsonl
      # These were labelled before qualifiers and three of the predicates were defined, and say nothing of them.
      - medical/older.jsonl
      - medical/harms.jsonl
      - medical/hedges.jsonl
      - passages/written.jsonl
      - cmeie/train.jsonl
predicates: {passages/guidelines_train.jsonl: all, medical/labelled.jsonl: all, medical/written.jsonl: all}

augmentation: {joined_sentences: 0.15, parallel_clauses: 0.05, other_names: 0.25, other_headings: 0.2, move_topic: 0.15}
dropout: 0.1
batch_pieces: 1800
encoder_learning_rate: 2.0e-4
head_learning_rate: 6.0e-4
crossing_weight: 2
naming_weight: 0.6
