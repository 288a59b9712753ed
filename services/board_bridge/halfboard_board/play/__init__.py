"""Keeping the pieces in step with a game or a review, and reading the hand."""
