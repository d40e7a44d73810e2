"""What people decide about the graph: from a file of verdicts to the store, and from the store to the edges."""
