"""The analysis service: it runs Stockfish on archived games and on single positions."""
