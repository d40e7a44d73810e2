# Tunes the distilled `medical` on passages that deny, forbid or blame a drug, and on joined sentences.
#
#   python tools/safer_data.py DATA
#   kgbuild train medical-safer --data DATA --out tuned
#   python tools/average_model.py models/medical tuned model
#
# DATA has cmeie/ and passages/. It also needs safer/corrected.jsonl: real passages, in the passages format, with the
# model's output corrected. The 239 model-labelled ones are third parties' text, and are not included.
start_from: medical
# No teacher, which would repeat the very mistakes. Averaging with the start keeps what the model knew.
keep_knowledge: false
schema: medical
validation_file: cmeie/valid.jsonl
stages:
  - epochs: 1
    # A file is shown as often as it is named.
    files:
      - safer/cmeie.jsonl
      - safer/passages.jsonl
      - safer/composed.jsonl
      - safer/continued.jsonl
      - safer/corrected.jsonl
      - safer/corrected.jsonl
      - safer/written.jsonl
      - safer/written.jsonl
      - safer/written.jsonl
      - safer/written.jsonl
predicates:
  safer/passages.jsonl: all
  safer/continued.jsonl: all
  safer/written.jsonl: all
  safer/composed.jsonl: [药物治疗, 禁忌, 病因, 高危因素]
  safer/corrected.jsonl: [药物治疗, 预防, 禁忌, 慎用, 不良反应, 病因, 高危因素]
augmentation: {joined_sentences: 0.14, other_names: 0.12, other_headings: 0.3}
dropout: 0
batch_pieces: 1400
encoder_learning_rate: 7.0e-5
head_learning_rate: 2.0e-4
crossing_weight: 2
naming_weight: 1
