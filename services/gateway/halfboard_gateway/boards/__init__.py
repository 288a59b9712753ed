"""Linking self-moving boards to their owners."""
