"""From glyphs to lines, columns and paragraphs, in reading order."""
