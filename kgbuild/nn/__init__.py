"""The neural network. It needs only torch and transformers, and imports nothing else of kgbuild."""
