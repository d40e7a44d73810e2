"""The graph that is projected from the store: names become nodes, and statements edges."""
