"""Chinese text as characters: spellings and sentences."""
