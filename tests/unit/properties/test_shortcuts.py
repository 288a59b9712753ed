"""The quick ways through the rules must give what python-chess gives the long way."""

import random

import chess
import pytest

from halfboard.refusal import Refusal
from halfboard.rules.advance import advanced
from halfboard.rules.endings import automatic_ending
from halfboard.rules.moderator import judge

STARTS = [
    chess.STARTING_FEN,
    "r3k2r/pppq1ppp/2n2n2/3pp3/3PP3/2N2N2/PPPQ1PPP/R3K2R b KQkq - 0 9",
    "4k3/1P1p1pP1/8/2P1P3/1p3p2/8/p1P1P2p/4K3 w - - 0 40",
    "7k/5K1p/8/6P1/8/8/1P6/2B5 w - - 0 1",
]


@pytest.fixture(scope="module")
def positions():
    rng, boards = random.Random(2), []
    for fen in STARTS * 4:
        board = chess.Board(fen)
        while len(board.move_stack) < 60 and (moves := list(board.legal_moves)):
            boards.append(board.copy(stack=False))
            board.push(rng.choice(moves))
    return boards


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
            is_stuck = automatic_ending(after, 1, "vanilla") in ("checkmate", "stalemate")
            assert is_stuck == (not any(pushed.legal_moves))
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
    assert automatic_ending(chess.Board(fen), 1, "blind") == "stalemate"
