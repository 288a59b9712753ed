"""Guests and accounts, and exporting and deleting their data."""
