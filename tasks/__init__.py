"""Plants, the tasks made from them, and what a model gets to see."""
