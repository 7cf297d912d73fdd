"""Grow a semantic lexicon from a technical corpus and a few seed terms."""
