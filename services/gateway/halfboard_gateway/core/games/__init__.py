"""This gateway's copies of games, which several features read."""
