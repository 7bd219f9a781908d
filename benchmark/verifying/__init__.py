"""Whether a stored run follows from its replies, and packing one for others to check."""
