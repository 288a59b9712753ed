"""What the moderator makes of a hand on a piece."""

from dataclasses import dataclass

import chess

from halfboard.refusal import Refusal
from halfboard.rules.geometry import geometric_targets, needs_promotion
from halfboard.rules.terms import Call


@dataclass(frozen=True, slots=True)
class Verdict:
    """A move to make; or else what is called, and whether the piece now has to move."""

    move: chess.Move | None = None
    call: Call | None = None
    touches: bool = False


def judge(
    board: chess.Board,
    source: chess.Square,
    target: chess.Square | None,
    promotion: chess.PieceType | None,
) -> Verdict:
    """Return the verdict on the mover's try. Never changes the board.

    Raises `Refusal` if a pawn is sent to the last rank with nothing to promote to.
    """
    if board.color_at(source) != board.turn:
        return Verdict(call="no_such_piece")

    legal = list(board.generate_legal_moves(chess.BB_SQUARES[source]))
    # Every legal move is geometric, so the usual case need not work out the geometry.
    if not legal and not geometric_targets(board, source):
        return Verdict(call="no_legal_moves")

    # Unheard by the opponent, so it must come before any answer that rests on hidden pieces.
    promotes = target is not None and needs_promotion(board, source, target)
    if promotes and promotion is None:
        raise Refusal("promotion_required", "Choose a piece for the pawn to become.")

    if not legal:
        return Verdict(call="wont_help")
    if target is None:
        return Verdict(touches=True)
    move = chess.Move(source, target, promotion if promotes else None)
    return Verdict(move=move) if move in legal else Verdict(call="illegal_move", touches=True)
