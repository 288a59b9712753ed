"""What the extra calls of Kriegspiel reveal, and guessing what its tally leaves out."""

from collections.abc import Sequence

import chess
from chess import KING, PAWN, PieceType, Square

from halfboard.belief.belief import Belief, Evidence, standing_on
from halfboard.belief.failed_tries import UNLESS_PINNED
from halfboard.belief.lines import RAYS, king_of
from halfboard.rules.kriegspiel import Direction, direction
from halfboard.rules.rulesets import Taken


def likeliest_captured(belief: Belief, taken: Taken, square: Square | None) -> PieceType:
    """Return the kind of piece that was taken, where the tally may not say."""
    if taken not in ("piece", "any"):
        return chess.PIECE_SYMBOLS.index(taken)
    ruled_out = (KING, PAWN) if taken == "piece" else (KING,)
    odds: dict[PieceType, float] = {}
    for each in (each for each in belief.pieces if each.kind not in ruled_out):
        odds[each.kind] = odds.get(each.kind, 0) + (1 if square is None else each.chances[square])
    # If no such piece is left, the captured one was a pawn that had promoted unannounced.
    return max(odds, key=odds.__getitem__, default=PAWN)


def learn_of_directions(belief: Belief, directions: Sequence[Direction]) -> None:
    """Learn that the player's king is checked from these directions, and from no other."""
    king = king_of(belief.own)
    for name in ("rank", "file", "long_diagonal", "short_diagonal", "knight"):
        evidence = {
            kind: {square: fit for square, fit in fits.items() if direction(king, square) == name}
            for kind, fits in belief.attacking(king).items()
        }
        (belief.confirm if name in directions else belief.refute)(evidence)


def learn_of_pawn_captures(belief: Belief, *, has_any: bool, in_check: bool) -> None:
    targets = _prey_of(belief, _own_pawns(belief))
    if has_any:
        belief.confirm(targets)
    elif not in_check:
        belief.refute(targets, UNLESS_PINNED)


def learn_of_capturing_pawns(belief: Belief, pawns: Sequence[Square], *, in_check: bool) -> None:
    """Learn that each of these pawns of the player's can capture, and no other."""
    if not in_check:
        others = [pawn for pawn in _own_pawns(belief) if pawn not in pawns]
        belief.refute(_prey_of(belief, others), UNLESS_PINNED)
    for pawn in pawns:
        belief.confirm(_prey_of(belief, [pawn]))


def _own_pawns(belief: Belief) -> list[Square]:
    return [square for square, kind in belief.own.items() if kind == PAWN]


def _prey_of(belief: Belief, pawns: Sequence[Square]) -> Evidence:
    rays = RAYS[not belief.color][PAWN]
    return standing_on(ray[0] for pawn in pawns for ray in rays[pawn])
