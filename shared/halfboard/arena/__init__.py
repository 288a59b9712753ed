"""Bots against each other at blind chess, under the server's own rules and with no server."""
