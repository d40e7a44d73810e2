"""From paragraphs under their headings to statements. No spaCy here."""
