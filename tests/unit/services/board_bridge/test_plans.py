import random

import chess
import pytest

from halfboard.rules.fen import board_after
from halfboard.runtime.errors import OperatorError
from halfboard_board.geometry import PLACES, Geometry, place_name
from halfboard_board.planning.arrangement import ALL_PIECES, Arrangement
from halfboard_board.planning.carry import Carry
from halfboard_board.planning.collisions import Collision, check_plan
from halfboard_board.planning.piece_identity import assign_pieces, track
from halfboard_board.planning.planner import Planner
from testkit.gcode import fewest_carries, places_after, random_game

GEOMETRY = Geometry()
PLANNER = Planner(GEOMETRY)
START = Arrangement.start()


def _plies(moves):
    return track(START, moves.split(), GEOMETRY)


def _described(plan):
    return [f"{carry.piece.home} to {place_name(carry.target)}" for carry in plan]


@pytest.mark.parametrize(
    ("moves", "forward", "back"),
    [
        ("g1f3", ["g1 to f3"], ["g1 to g1"]),
        ("e2e4 d7d5 e4d5", ["d7 to slot 28", "e2 to d5"], ["e2 to e4", "d7 to d5"]),
        ("e2e4 a7a6 e4e5 d7d5 e5d6", ["d7 to slot 28", "e2 to d6"], ["e2 to e5", "d7 to d5"]),
        ("g1f3 a7a6 g2g3 a6a5 f1g2 a5a4 e1g1", ["e1 to g1", "h1 to f1"], ["e1 to e1", "h1 to h1"]),
        ("a2a4 b7b5 a4b5 b8c6 b5b6 h7h6 b6b7 h6h5 b7b8q", ["a2 to b8"], ["a2 to b7"]),
    ],
    ids=["plain", "capture", "en passant", "castling", "promotion"],
)
def test_each_kind_of_move_and_its_undoing(moves, forward, back):
    *_, before, after = _plies(moves)
    assert _described(PLANNER.step(before, after)) == forward
    assert _described(PLANNER.step(after, before)) == back


def test_a_carry_is_straight_only_when_that_is_clear():
    ((*_, straight),), ((*_, winding),) = (PLANNER.step(*_plies(move)) for move in ("e2e4", "g1f3"))
    assert len(straight) == 2 < len(winding)


def test_near_plies_are_stepped_and_far_ones_set_up():
    plies = _plies("g1f3 g8f6 f3g1 f6g8")
    assert (len(PLANNER.jump(plies, 0, 3)), PLANNER.jump(plies, 0, 4)) == (3, [])


@pytest.mark.parametrize("piece_mm", [19, 19.05, 24, 36])
@pytest.mark.parametrize("seed", range(3))
def test_random_games_play_forward_backward_and_through_jumps(seed, piece_mm):
    geometry = Geometry(piece_mm=piece_mm)
    planner, rng, moves = Planner(geometry), random.Random(seed), random_game(seed, 200)
    plies, end = track(START, moves, geometry), len(moves)

    for a, b in [(0, end), (end, 0)]:
        assert places_after(planner.walk(plies, a, b), plies[a], geometry) == plies[b].places
    for a, b in (rng.sample(range(end + 1), 2) for _ in range(8)):
        assert places_after(planner.jump(plies, a, b), plies[a], geometry) == plies[b].places
        assert (
            plies[b].board().board_fen() == board_after(chess.STARTING_FEN, moves[:b]).board_fen()
        )


@pytest.mark.parametrize("seed", range(20))
def test_a_set_up_takes_the_misplaced_pieces_plus_their_cycles(seed):
    rng = random.Random(seed)
    crowded = rng.sample(range(PLACES), 32 + seed)
    start, goal = (
        Arrangement(dict(zip(ALL_PIECES, rng.sample(crowded, 32), strict=True))) for _ in "ab"
    )
    plan = PLANNER.set_up(start, goal)
    assert len(plan) == fewest_carries(start, goal)
    assert places_after(plan, start, GEOMETRY) == goal.places


def test_games_that_look_alike_to_a_player_move_their_board_alike():
    games = "e2e4 d7d5 d2d4 d5e4 c1e3 g8f6", "e2e4 g8f6 d2d4 f6e4 c1e3 a7a5"
    first, second = ([ply.seen_by("w", GEOMETRY) for ply in _plies(game)] for game in games)
    for plan in (PLANNER.walk, PLANNER.jump):
        assert plan(first, 0, 6) == plan(second, 0, 6)
    assert _described(PLANNER.walk(first, 0, 6)) == [
        "e2 to e4",
        "d2 to d4",
        "e2 to slot 13",
        "c1 to e3",
    ]


def test_a_position_that_already_stands_needs_no_carry():
    *_, current = track(START, random_game(1, 200), GEOMETRY)
    assert assign_pieces(current.board(), current, GEOMETRY) == current


def test_a_spare_pawn_stands_in_for_a_second_queen():
    position = chess.BaseBoard("k7/8/8/8/8/8/8/KQQ5")
    goal = assign_pieces(position, START, GEOMETRY)
    assert (goal.board(), list(goal.roles.values())) == (position, ["q"])
    assert places_after(PLANNER.set_up(START, goal), START, GEOMETRY) == goal.places


def test_a_position_beyond_the_set_is_refused():
    with pytest.raises(OperatorError, match="no piece left"):
        assign_pieces(chess.BaseBoard("k7/8/8/8/8/8/PPPPPPPP/KQQ5"), START, GEOMETRY)


def test_the_check_catches_a_knight_sent_straight():
    points = GEOMETRY.points
    plan = [Carry(START.occupants[chess.G1], chess.F3, (points[chess.G1], points[chess.F3]))]
    with pytest.raises(Collision, match="hits"):
        check_plan(plan, {piece: points[at] for piece, at in START.places.items()}, GEOMETRY)
