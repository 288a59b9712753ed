"""Telling players of their games wherever they are: on their own sockets, and by push."""
