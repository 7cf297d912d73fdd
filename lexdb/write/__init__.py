"""Exports and the HTML report."""
