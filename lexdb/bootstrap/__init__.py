"""The iteration loop and the methods that plug into it."""
