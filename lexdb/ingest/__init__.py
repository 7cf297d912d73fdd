"""Documents into the database."""
