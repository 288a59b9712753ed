"""`OperatorError`, which the command line shows as one line instead of a traceback."""


class OperatorError(Exception):
    """Something that whoever runs the program must fix. The message names cause and remedy."""
