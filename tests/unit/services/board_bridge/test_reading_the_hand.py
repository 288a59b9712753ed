import chess
import pytest

from halfboard_board.geometry import Geometry
from halfboard_board.planning.arrangement import Arrangement
from halfboard_board.planning.tracker import cast, recast, track
from halfboard_board.play.reading import read_hand
from testkit.gcode import random_game

GEOMETRY = Geometry()
START = Arrangement.start()
TWO_VICTIMS = "rnbqkbnr/ppp1p1pp/8/3p1p2/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 3"


@pytest.mark.parametrize("seed", range(5))
def test_every_move_of_a_game_is_read_and_rebuilt(seed):
    moves, truth = random_game(seed, 160), chess.Board()
    plies = track(START, moves, GEOMETRY)
    for uci, before, after in zip(moves, plies, plies[1:], strict=False):
        move, player = chess.Move.from_uci(uci), "w" if truth.turn else "b"
        lifted = {move.from_square, move.to_square}
        readings = read_hand(before, after.occupants.keys(), lifted, player, truth)
        assert len(readings) == (4 if move.promotion else 1)
        assert dict(readings)[move].places == after.places
        truth.push(move)
        assert recast(truth, before, GEOMETRY) == after


@pytest.mark.parametrize(
    ("lifted", "meant"), [(set(), ["e4d5", "e4f5"]), ({chess.F5}, ["e4f5"]), ({chess.A7}, ["e4a7"])]
)
def test_only_a_lift_tells_two_captures_apart(lifted, meant):
    truth = chess.Board(TWO_VICTIMS)
    before = cast(truth, START, GEOMETRY)
    now = before.occupants.keys() - {chess.E4} | {95}
    assert [each.move.uci() for each in read_hand(before, now, lifted, "w", truth)] == meant


def test_a_piece_in_the_air_is_no_move():
    assert read_hand(START, START.occupants.keys() - {chess.E2}, set(), "w", chess.Board()) == []
