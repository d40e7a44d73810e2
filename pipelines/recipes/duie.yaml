# DuIE (Baidu; for research only), with its schema taken from the data:
#   kgbuild train duie --data DUIE_FOLDER --out duie-model
encoder: google-bert/bert-base-chinese
layers: 4
stages:
  - epochs: 3
    files: [train.jsonl]
validation_file: dev.jsonl
encoder_learning_rate: 1.5e-4
batch_pieces: 600
