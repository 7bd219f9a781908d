"""Question in, facts out."""
