"""Looking after an installation's data."""
