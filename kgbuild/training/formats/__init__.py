"""Labelled data, one reader a format."""
