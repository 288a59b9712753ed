"""A game's frames and its socket."""
