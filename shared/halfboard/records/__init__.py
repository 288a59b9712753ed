"""Finished games: their records, their PGN, and replaying them."""
