"""A game as a log of events: `decide` writes them, `evolve` folds them, `view` shows them."""
