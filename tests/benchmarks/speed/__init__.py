"""Time, memory and disk of whole processes."""
