"""The static site, and its tables as Markdown, CSV and JSON."""
