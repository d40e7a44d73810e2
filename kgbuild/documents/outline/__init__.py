"""Which lines are headings, and which of them each paragraph stands under, for every format.

A reader ends with `arrangement.py`. Then `sections.py` has the steps in order.
"""
