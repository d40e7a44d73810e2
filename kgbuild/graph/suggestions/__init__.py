"""What a person may want to merge or code. Nothing here changes the graph."""
