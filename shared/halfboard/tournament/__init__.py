"""A tournament's events, commands, `decide` and `evolve`. Nothing here does I/O."""
