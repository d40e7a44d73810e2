"""Sizes that the extended head has in torch and in ONNX Runtime alike."""

GAP_BUCKETS = (-1, 0, 1, 2, 3, 5, 8, 12, 18, 27, 40, 60, 90)
"""Upper bounds, in pieces, of the distances between two mentions that share a vector."""
MOST_BREAKS = 3
ROLE_WIDTH = 48
