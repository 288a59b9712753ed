"""Tries that the calls of this turn had shown to be impossible. This is proof, not belief."""

import chess

from halfboard.belief.calls import own_square
from halfboard.belief.evidence import UNTOLD
from halfboard.bots.from_frame import check_squares, geometric_moves
from halfboard.coach.judge.knowledge import Knowledge, Source
from halfboard.coach.judge.reasons import resting_on
from halfboard.protocol.fair_review import FaultReason
from halfboard.rules.kriegspiel import could_answer_check, is_pawn_capture
from halfboard.views.board import visible_board


def ruled_out(known: Knowledge, source: str, target: str) -> FaultReason | None:
    """The reason has no call if the player's own pieces forbid the try."""
    board, reason = visible_board(known.frame), FaultReason(kind="ruled_out", move=source + target)
    move = chess.Move(chess.parse_square(source), chess.parse_square(target))
    is_own = board.color_at(move.from_square) == board.turn
    reach = geometric_moves(board, move.from_square) if is_own else []
    if all(each.to_square != move.to_square for each in reach):
        return reason
    call = _call_against(known, board, move)
    return resting_on(reason, call) if call else None


def _call_against(known: Knowledge, board: chess.Board, move: chess.Move) -> Source | None:
    evidence, turn = known.evidence, known.frame.view.ply + 1
    piece = 1 << own_square(known.frame, move.from_square)
    if evidence.stuck & piece or any(_stops(it, move, known) for it in _refused(known)):
        return Source("refusal", turn)
    if is_pawn_capture(board, move.from_square, move.to_square):
        if evidence.most_pawn_captures == 0:
            return Source("no_pawn_tries", turn)
        if evidence.capturing_pawns != UNTOLD and not evidence.capturing_pawns & piece:
            return Source("pawn_tries", turn)
    if known.check and not _could_end_check(board, move, known.check):
        return known.check
    return None


def _refused(known: Knowledge) -> list[chess.Move]:
    tries = known.frame.failed_tries
    return [chess.Move(chess.parse_square(it[:2]), chess.parse_square(it[2:4])) for it in tries]


def _stops(refused: chess.Move, move: chess.Move, known: Knowledge) -> bool:
    """Whatever stopped a piece, a pin or something in its way, stops it from going further."""
    if refused.from_square != move.from_square:
        return False
    is_beyond = chess.between(move.from_square, move.to_square) >> refused.to_square & 1
    return refused.to_square == move.to_square or bool(is_beyond and not known.check)


def _could_end_check(board: chess.Board, move: chess.Move, check: Source) -> bool:
    if check.directions:
        return could_answer_check(board, move, check.directions)
    if board.piece_type_at(move.from_square) == chess.KING:
        return chess.square_distance(move.from_square, move.to_square) == 1
    may_be_en_passant = is_pawn_capture(board, move.from_square, move.to_square)
    return may_be_en_passant or move.to_square in check_squares(board)
