"""Users' files as paragraphs under headings, with one reader a format."""
