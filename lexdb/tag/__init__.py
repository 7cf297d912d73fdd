"""Finding a lexicon's terms in text."""
