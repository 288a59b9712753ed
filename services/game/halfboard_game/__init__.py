"""The game service: the only writer of the log."""
