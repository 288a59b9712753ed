"""The quick ways through the rules must give what python-chess gives the long way."""

import chess
import pytest

from halfboard.refusal import Refusal
from halfboard.rules.advance import advanced
from halfboard.rules.endings import can_move
from halfboard.rules.moderator import judge
from halfboard.rules.variant import UNSEEN


def test_advancing_is_pushing(positions):
    for board in positions:
        before = board.fen()
        for move in board.legal_moves:
            pushed = board.copy()
            pushed.push(move)
            pushed.clear_stack()
            after = advanced(board, move)
            assert (after, after.ep_square, after.move_stack) == (pushed, pushed.ep_square, [])
            assert (after.occupied, after.promoted) == (pushed.occupied, pushed.promoted)
            assert can_move(after) == any(pushed.legal_moves)
        assert board.fen() == before


@pytest.mark.parametrize("promotion", [None, chess.KNIGHT])
def test_the_moderator_allows_exactly_the_legal_moves(positions, promotion):
    for board in positions[::8]:
        allowed = set()
        for source in chess.SquareSet(board.occupied_co[board.turn]):
            for target in chess.SQUARES:
                try:
                    allowed.add(judge(board, source, target, promotion).move)
                except Refusal as refusal:
                    assert refusal.code == "promotion_required"  # noqa: PT017
        legal = {move for move in board.legal_moves if move.promotion in (None, promotion)}
        assert allowed - {None} == legal


@pytest.mark.parametrize(
    "fen", ["k7/1p1K4/8/2BB4/8/8/7B/8 b - - 0 1", "k7/2Q5/8/7p/7P/8/8/K7 b - - 0 1"]
)
def test_a_pawn_that_is_pinned_or_blocked_does_not_lift_a_stalemate(fen):
    assert UNSEEN.ending(chess.Board(fen), 1) == ("1/2-1/2", "stalemate")
