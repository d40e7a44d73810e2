"""PDF files, read by their layout. `reader.py` has the steps in order."""
