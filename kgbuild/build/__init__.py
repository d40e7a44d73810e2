"""A run: corpus -> pipeline -> store -> sinks."""
