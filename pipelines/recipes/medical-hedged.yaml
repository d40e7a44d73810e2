# The last step of the bundled `medical`, after `medical-safer`: a hedge (不排除) or a double negative is no denial.
#
#   python tools/safer_data.py DATA
#   kgbuild train medical-hedged --data DATA --out my-medical
start_from: medical
validation_file: cmeie/valid.jsonl
stages:
  - epochs: 4
    # The passages about harm come again, so that real denials are not unlearnt.
    files: [safer/hedges.jsonl, safer/written.jsonl]
predicates: {safer/hedges.jsonl: all, safer/written.jsonl: all}
replay: {share: 2.5, files: [passages/unlabelled.jsonl, cmeie/unlabelled.jsonl]}
augmentation: {other_names: 0.2, joined_sentences: 0.1}
crossing_weight: 2
batch_pieces: 1400
encoder_learning_rate: 5.0e-5
head_learning_rate: 1.0e-4
