"""The archive service: finished games, in SQL."""
