"""Judging a blind player's moves by what they could know."""
