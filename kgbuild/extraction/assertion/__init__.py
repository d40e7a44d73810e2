"""Whether a text affirms, doubts or denies what it mentions. Rules over characters: no model and no spaCy."""
