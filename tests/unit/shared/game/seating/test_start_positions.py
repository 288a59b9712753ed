import chess
import pytest

from testkit.scenario import Scenario, refused


@pytest.mark.parametrize(
    ("fen", "fault"),
    [
        ("", "cannot be read"),
        ("<b>chess</b>", "cannot be read"),
        ("7k/8/8/8/8/8/8/KR6 x - - 0 1", "cannot be read"),
        ("7k/8/8/8/8/8/8/KR6 w - - -1 1", "cannot be read"),
        ("7k/8/8/8/8/8/8/KR5² w - - 0 1", "cannot be read"),
        ("8/" * 100, "at most 120 characters"),
        ("7k/8/8/8/8/8/8/KR6 w - - 0 99999999999999999999", "move number"),
        ("8/8/8/8/8/8/8/8 w - - 0 1", "empty"),
        ("8/8/8/8/8/8/8/KR6 w - - 0 1", "king is missing"),
        ("k6k/8/8/8/8/8/8/1KR5 w - - 0 1", "too many kings"),
        ("k~6k/8/8/8/8/8/8/1KR5 w - - 0 1", "too many kings"),
        ("7k/8/8/8/8/P7/PPPPPPPP/K7 w - - 0 1", "more pieces"),
        ("P6k/8/8/8/8/8/8/K7 w - - 0 1", "first or last rank"),
        ("7k/8/8/8/8/8/8/KR6 w K - 0 1", "castling right"),
        ("7k/8/8/8/8/8/8/4K1R1 w G - 0 1", "castling right"),
        ("7k/8/8/8/8/8/8/KR6 w - e6 0 1", "en passant"),
        ("7k/8/8/8/8/8/8/K6R w - - 0 1", "not to move is in check"),
        ("7k/5N2/6N1/8/8/8/8/K7 b - - 0 1", "this check"),
        ("R6k/6pp/8/8/8/8/8/K7 b - - 0 1", "over already"),
        ("7k/8/6Q1/8/8/8/8/K7 b - - 0 1", "over already"),
        ("7k/8/8/8/8/8/8/K7 w - - 0 1", "over already"),
        ("7k/8/8/8/8/8/8/KR6 w - - 100 80", "over already"),
    ],
)
def test_position_that_cannot_be_played_is_refused_with_its_fault(fen, fault):
    with refused("bad_fen", fault):
        Scenario(fen)


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("  7k/8/8/8/8/8/8/KR6\n", "7k/8/8/8/8/8/8/KR6 w - - 0 1"),
        ("7k/8/8/8/8/8/8/KQ~6 b - - 07 0", "7k/8/8/8/8/8/8/KQ6 b - - 7 1"),
        (f"{chess.STARTING_BOARD_FEN} w HAha - 0 1", chess.STARTING_FEN),
    ],
)
def test_position_is_kept_in_its_standard_spelling(typed, kept):
    assert Scenario(typed).game.start_fen == kept


def test_game_may_start_in_check():
    assert Scenario("7k/8/8/8/8/8/8/K6R b - - 0 1").frame("b").view.check


def test_game_may_start_with_en_passant():
    assert Scenario("7k/8/8/3pP3/8/8/8/K7 w - d6 0 2").play("e5d6") == ["white_moved_captured_ep"]
