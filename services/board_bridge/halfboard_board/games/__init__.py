"""The games that the board holds by itself, with no network."""
