"""Two plants in, scores and findings out."""
