import chess
import pytest

from halfboard.rules.geometry import geometric_targets


def reach(fen, square):
    targets = geometric_targets(chess.Board(fen), chess.parse_square(square))
    return " ".join(sorted(chess.square_name(target) for target in targets))


def test_ray_stops_before_your_own_piece_and_runs_through_theirs():
    assert reach("7k/8/8/8/p7/8/8/R1K5 w - - 0 1", "a1") == "a2 a3 a4 a5 a6 a7 a8 b1"


@pytest.mark.parametrize(
    ("fen", "square", "targets"),
    [
        (chess.STARTING_FEN, "e2", "d3 e3 e4 f3"),
        (chess.STARTING_FEN, "a2", "a3 a4 b3"),
        ("7k/3p4/8/8/8/8/8/K7 b - - 0 1", "d7", "c6 d5 d6 e6"),
        ("7k/8/8/8/4p3/4P3/8/K7 w - - 0 1", "e3", "d4 e4 f4"),
        ("7k/4P3/8/8/8/8/8/K7 w - - 0 1", "e7", "d8 e8 f8"),
    ],
)
def test_pawn_has_its_steps_and_both_diagonals(fen, square, targets):
    assert reach(fen, square) == targets


def test_pawn_neither_jumps_nor_takes_its_own_side():
    assert reach("7k/8/8/8/8/3NN3/4P3/K7 w - - 0 1", "e2") == "f3"


@pytest.mark.parametrize(
    ("rank", "rights", "targets"),
    [
        ("R3K2R", "KQ", "c1 d1 f1 g1"),
        ("R3K2R", "Q", "c1 d1 f1"),
        ("RN2K1NR", "KQ", "d1 f1"),
        ("Rn2K1nR", "KQ", "c1 d1 f1 g1"),
    ],
)
def test_king_may_castle_while_the_right_stands_and_none_of_yours_is_between(rank, rights, targets):
    assert reach(f"7k/8/8/8/8/8/3PPP2/{rank} w {rights} - 0 1", "e1") == targets


def test_check_does_not_narrow_the_geometry():
    assert reach("4r2k/8/8/8/8/8/8/4K2R w K - 0 1", "e1") == "d1 d2 e2 f1 f2 g1"
