"""The server behind the board's screen."""
