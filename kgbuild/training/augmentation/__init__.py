"""Records rewritten and joined, to show the model more than was labelled."""
