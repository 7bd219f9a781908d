"""Many episodes into a run folder."""
