"""Judging a player's touch or try."""

import chess
from msgspec import Struct

from halfboard.refusal import Refusal
from halfboard.rules.geometry import geometric_targets, needs_promotion
from halfboard.rules.rulesets import TABLE, Ruleset
from halfboard.rules.types import TryCall


class Verdict(Struct, frozen=True):
    """Either the legal move to make, or the call and whether touch-move now binds the piece."""

    move: chess.Move | None = None
    call: TryCall | None = None
    touches: bool = False


def judge(
    board: chess.Board,
    source: chess.Square,
    target: chess.Square | None,
    promotion: chess.PieceType | None,
    rules: Ruleset = TABLE,
) -> Verdict:
    """Return the verdict on the mover's try. Never changes the board.

    Raises `Refusal` if a pawn is sent to the last rank without a promotion piece. Under rules with
    no touch-move, also for a bare touch or a move that the mover's own pieces rule out. Under rules
    with no failed tries, for any move that is not legal.
    """
    if not rules.touch_move:
        _require_possible(board, source, target)
    if board.color_at(source) != board.turn:
        return Verdict(call="no_such_piece")

    # Try a legal move first, since it is the usual case. A target with an own piece is excluded,
    # because python-chess reads a king moved onto its rook as castling.
    if target is not None and board.color_at(target) != board.turn:
        move = chess.Move(source, target, promotion)
        if board.is_legal(move):
            return Verdict(move)

    legal = list(board.generate_legal_moves(chess.BB_SQUARES[source]))
    if not legal and not geometric_targets(board, source):
        return Verdict(call="no_legal_moves")

    # The opponent does not hear this refusal, so it must not depend on hidden pieces.
    promotes = target is not None and needs_promotion(board, source, target)
    if promotes and promotion is None:
        raise Refusal("promotion_required", "Choose a piece for the pawn to become.")

    if not legal and rules.touch_move:
        return Verdict(call="wont_help")
    if target is None:
        return Verdict(touches=True)
    move = chess.Move(source, target, promotion if promotes else None)
    if move in legal:
        return Verdict(move)
    if rules.failed_tries == "refused":
        raise Refusal("impossible_try", "That move is not possible. Try another.")
    return Verdict(call="illegal_move", touches=rules.touch_move)


def _require_possible(
    board: chess.Board, source: chess.Square, target: chess.Square | None
) -> None:
    if target is None:
        raise Refusal("impossible_try", "Under these rules, try a whole move.")
    if board.color_at(source) != board.turn or target not in geometric_targets(board, source):
        raise Refusal("impossible_try", "Your own pieces rule that move out. Try another.")
