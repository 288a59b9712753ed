import chess
import pytest

from halfboard_board.geometry import Geometry
from halfboard_board.planning.arrangement import Arrangement
from halfboard_board.planning.piece_identity import assign_pieces, reassign_pieces, track
from halfboard_board.play.move_detection import detect_moves
from testkit.gcode import random_game

GEOMETRY = Geometry()
START = Arrangement.start()
TWO_VICTIMS = "rnbqkbnr/ppp1p1pp/8/3p1p2/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 3"


@pytest.mark.parametrize("seed", range(5))
def test_every_move_of_a_game_is_detected_and_rebuilt(seed):
    moves, truth = random_game(seed, 160), chess.Board()
    plies = track(START, moves, GEOMETRY)
    for uci, before, after in zip(moves, plies, plies[1:], strict=False):
        move, player = chess.Move.from_uci(uci), "w" if truth.turn else "b"
        lifted = {move.from_square, move.to_square}
        candidates = detect_moves(before, after.occupants.keys(), lifted, player, truth)
        assert len(candidates) == (4 if move.promotion else 1)
        assert dict(candidates)[move].places == after.places
        truth.push(move)
        assert reassign_pieces(truth, before, GEOMETRY) == after


@pytest.mark.parametrize(
    ("lifted", "meant"), [(set(), ["e4d5", "e4f5"]), ({chess.F5}, ["e4f5"]), ({chess.A7}, ["e4a7"])]
)
def test_only_a_lift_tells_two_captures_apart(lifted, meant):
    truth = chess.Board(TWO_VICTIMS)
    before = assign_pieces(truth, START, GEOMETRY)
    now = before.occupants.keys() - {chess.E4} | {95}
    assert [each.move.uci() for each in detect_moves(before, now, lifted, "w", truth)] == meant


def test_a_lifted_piece_is_not_a_move():
    assert detect_moves(START, START.occupants.keys() - {chess.E2}, set(), "w", chess.Board()) == []
