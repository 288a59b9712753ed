"""A game as a log of events: `decide` turns commands into events, and `evolve` applies them."""
