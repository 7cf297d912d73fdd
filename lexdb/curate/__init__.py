"""Decisions, explanations and seed suggestions."""
