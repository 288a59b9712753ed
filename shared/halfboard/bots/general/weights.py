"""The numbers that General plays by. Values are in pawns."""

from typing import NamedTuple


class Weights(NamedTuple):
    # The chance that the opponent takes a piece that they attack.
    taken_by_pawn: float = 0.85
    taken_by_chance: float = 0.15
    taken_after_check: float = 0.7
    taken_after_capture: float = 0.92
    interest: float = 0.5
    """The same, for a piece that captured a move ago."""
    memory: float = 0.75
    """How much of the opponent's interest in a square is left after each move."""
    bait: float = 0.4
    """The share that counts of a gain from the opponent's bad capture."""

    trade: float = 0.5
    """How much more a capture is worth with an overwhelming lead."""
    pawn_threat: float = 0.4
    aim: float = 0.35
    """The share of a likely capture's value that a move earns by attacking that square."""
    guarded: float = 0.06
    pawn_progress: float = 1.5
    passed_pawn: float = 1.5
    their_pawn_progress: float = 1.0
    development: float = 0.03

    boxed_in: float = 1.0
    king_at_home: float = 0.08
    squeeze: float = 0.08
    check: float = 0.1
    mate: float = 25.0
    stalemate: float = 5.0
    """The cost of a stalemate, for each pawn of the lead."""

    sight: float = 0.02
    repetition: float = 0.15
    noise: float = 0.02
    opening_noise: float = 0.2
