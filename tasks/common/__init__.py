"""What every package shares: basic types, and reading and writing files."""
