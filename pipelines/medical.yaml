# The default pipeline. Copy it, change it, and pass it with --pipeline. Paths are relative to this file.
model: medical        # a bundled model, or a folder that `kgbuild train` wrote
segmenter: char       # or jieba: the tokens of kgbuild.load(), which never change what is found
passage_chars: 300    # the most text that the model reads at once, headings aside
min_entity_score: 0.2 # weaker spans are offered to no pair
max_pairs: 4000       # in one passage; more are dropped, and counted
assertion_cues: assertion

# schema: my-schema.yaml   # keep only some of the model's relations
# terms: terms.csv         # entities to add to the model's
# aliases: aliases.csv     # names that are one thing
