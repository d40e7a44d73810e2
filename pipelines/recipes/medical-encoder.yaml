# Step 1 of the bundled models: BERT goes on guessing hidden pieces, now of medical text.
task: masked
encoder: google-bert/bert-base-chinese
files:
  - passages/unlabelled.jsonl
  - passages/train.jsonl
  - cmeie/unlabelled.jsonl
  - cmeie/train.jsonl
  - cmeie/train_v2.jsonl
  - cmeie/train_partial.jsonl
epochs: 3
batch_pieces: 16000
learning_rate: 1.5e-4
