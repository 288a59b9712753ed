"""PGN in and out.

python-chess judges the moves, but does not read the text: its reader passes over whatever it does
not understand, and we must report that.
"""
