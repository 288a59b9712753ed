"""Choosing tries: their order, and a look past the reply to the next turn."""
