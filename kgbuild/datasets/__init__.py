"""Labelled records, with one reader a format."""
