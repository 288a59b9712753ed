"""The commands that read PGN files."""
