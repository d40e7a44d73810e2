"""From the lines in a region of a page to a table's cells. `reading.py` has the steps in order."""
