"""Hit counts and re-ranking by PMI (Igo and Riloff 2009)."""
