"""The store, which is the truth, and the graph that is projected from it."""
