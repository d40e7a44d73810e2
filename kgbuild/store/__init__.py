"""The SQLite store: what the documents said, from which every export is made."""
