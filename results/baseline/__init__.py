"""Saved runs as test cases: their file, the check of a later run, its history and its reports."""
