"""From a recipe's files to batches, and their labels as tensors."""
