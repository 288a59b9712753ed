"""How bad a move was. Every score here is from the side of the player who made it."""

import math

from chess.engine import Cp, Score

from halfboard.protocol.analysis import Classification

SCORE_CAP = 1000

_CHANCES_SLOPE = 0.00368208
_DROPS: tuple[tuple[float, Classification], ...] = (
    (0.3, "blunder"),
    (0.2, "mistake"),
    (0.1, "inaccuracy"),
)


def winning_chances(score: Score) -> float:
    """Return -1 for a certain loss, up to 1 for a certain win."""
    cp = score.score()
    if cp is None:
        return 1 if score > Cp(0) else -1
    return math.tanh(_CHANCES_SLOPE * cp / 2)


def classify(before: Score, after: Score) -> Classification:
    if after >= before:
        return "best"
    cp_before, cp_after = before.score(), after.score()
    if cp_before is None and cp_after is None:
        return "blunder" if before > Cp(0) > after else "best"
    if cp_after is None:
        return _mate_fault(-(cp_before or 0))
    if cp_before is None:
        return _mate_fault(cp_after)
    drop = winning_chances(before) - winning_chances(after)
    return next((name for least, name in _DROPS if drop >= least), "best")


def centipawn_loss(before: Score, after: Score) -> int:
    return max(0, _capped(before) - _capped(after))


def _mate_fault(margin: int) -> Classification:
    """Classify allowing or missing a mate. It matters less if the game was decided anyway."""
    return "inaccuracy" if margin > 999 else "mistake" if margin > 700 else "blunder"


def _capped(score: Score) -> int:
    return max(-SCORE_CAP, min(SCORE_CAP, score.score(mate_score=100 * SCORE_CAP)))
