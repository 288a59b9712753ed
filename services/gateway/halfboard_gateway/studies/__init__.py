"""Studies: game trees that several people edit at once."""
