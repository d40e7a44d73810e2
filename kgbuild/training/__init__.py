"""Training: labelled data in, a model folder out."""
