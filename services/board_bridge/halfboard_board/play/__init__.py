"""Keeping the pieces in step with a game or a review, and detecting moves made by hand."""
