"""The spaCy components. Their factories are in `factories.py`."""
