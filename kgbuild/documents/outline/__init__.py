"""Which lines are headings, and which of them each paragraph stands under, for every format."""
