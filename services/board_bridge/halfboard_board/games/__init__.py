"""Solo games, which the board plays against a house bot with no network."""
