"""Running Stockfish: one process spoken to in UCI, and a pool of them."""
