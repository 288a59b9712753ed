"""Talking to the Halfboard site that the board is linked to."""
