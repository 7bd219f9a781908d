"""A description as text, sketch or quote."""
