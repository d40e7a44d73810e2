"""One file a destination. Every sink is a projection of the store."""
