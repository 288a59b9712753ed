"""Dealing with the Halfboard site that the board is linked to."""
