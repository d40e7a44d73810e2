"""Labelled records through the extractor, and their scores."""
