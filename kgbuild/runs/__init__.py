"""A run: what changed, who infers it (here or on Ray), and what is written."""
