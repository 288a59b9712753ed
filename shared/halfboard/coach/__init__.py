"""Teaching blind play: a judge of each turn, and the reviews, puzzles and drills made with it.

Only `judge` needs the compiled code, and the other modules can be imported without it.
"""
