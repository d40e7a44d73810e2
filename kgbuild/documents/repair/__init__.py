"""Mending text that a font, a typesetter or a converter has damaged, and judging what cannot be mended."""
