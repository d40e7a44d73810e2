# SanWen (Xu et al. 2017), from its brat files: names repeat in literature, and only those say which one is meant.
#   kgbuild train sanwen --data FOLDER_WITH_BRAT --out sanwen-model
encoder: google-bert/bert-base-chinese
layers: 4
stages:
  - epochs: 2
    files: [brat/Training]
# Each chain of names for one thing gives a triple for every two of them, which would be seven triples in ten.
ignored_predicates: [Coreference]
validation_file: brat/Validation
encoder_learning_rate: 1.5e-4
