"""Code in, plant out."""
