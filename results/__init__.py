"""Run records, statistics, baselines and reports."""
