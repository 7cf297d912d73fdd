"""Span scores, significance and list accuracy."""
