"""Files in, documents out: their text, paragraphs and headings."""
