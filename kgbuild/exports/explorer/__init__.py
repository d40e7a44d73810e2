"""`graph.html`: the graph, its evidence and the code that shows them, in one file that needs no network."""
