"""Tokens to noun phrases, coordinations and other patterns."""
