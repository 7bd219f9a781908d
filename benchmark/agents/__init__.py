"""Drivers that bring their own model calls."""
