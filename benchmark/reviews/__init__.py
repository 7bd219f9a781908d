"""What a model writes about a run: explanations and judgments. None of it changes a score."""
