"""How much of a text a model considers, unless a pipeline says otherwise."""

PASSAGE_CHARS = 300
MIN_ENTITY_SCORE = 0.2
MAX_PAIRS = 4000
# A span is offered to the qualifier head if it has this chance of being one, and is among the best of its passage.
MIN_QUALIFIER_SPAN_SCORE = 0.03
MAX_QUALIFIER_SPANS = 24
# For a kind that the model has no threshold of.
MIN_QUALIFIER_SCORE = 0.3
BATCH_CHARS = {"cpu": 3_000, "cuda": 40_000}
