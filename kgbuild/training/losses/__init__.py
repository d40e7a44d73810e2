"""What a batch costs: one loss for each of the network's outputs."""
