"""Reading and writing PGN.

python-chess checks the moves, but the text is parsed here. Its own reader skips what it does not
understand, and we have to report that.
"""
