"""Judging games with Stockfish. The service, the command and the board all use this."""
