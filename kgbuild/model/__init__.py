"""A trained model and what it does with one passage. No spaCy here, so that training can use it too."""
