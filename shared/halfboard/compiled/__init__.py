"""Chess compiled with numba, for code that looks at thousands of positions for each move.

The viewer's side always plays up the board, so Black's games are mirrored. Bitboards are signed
64-bit integers, because numba turns a mix of signed and unsigned ones into floats.
"""
