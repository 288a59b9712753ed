"""Trouble that whoever runs the program has to put right."""


class Problem(Exception):
    """The message is one line that names the cause and the cure."""
