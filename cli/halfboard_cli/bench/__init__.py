"""`halfboard bench`: the speed of play, beside that of a relay that does nothing."""
