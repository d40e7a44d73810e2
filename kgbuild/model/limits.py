"""How much of a text a model considers, unless a pipeline says otherwise."""

PASSAGE_CHARS = 300
MIN_ENTITY_SCORE = 0.2
MAX_PAIRS = 4000
BATCH_CHARS = {"cpu": 3_000, "cuda": 40_000}
