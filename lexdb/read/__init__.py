"""Files to documents, gold spans and term lists."""
