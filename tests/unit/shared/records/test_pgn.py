import io

import chess.pgn
import pytest
from msgspec.structs import replace

from halfboard.game.events import Seat
from halfboard.records.pgn import to_pgn
from halfboard.records.record import record_of
from testkit.scenario import HOUR, Scenario


def fools_mate(**options):
    scenario = Scenario(**options)
    scenario.play("f2f3 e7e5 g2g4 d8h4")
    return record_of(scenario.game)


def read_back(record):
    return chess.pgn.read_game(io.StringIO(to_pgn(record)))


def test_game_is_written_as_standard_pgn():
    assert to_pgn(fools_mate()).splitlines() == [
        '[Event "Blind chess"]',
        '[Site "Halfboard"]',
        '[Date "2023.11.14"]',
        '[Round "-"]',
        '[White "White"]',
        '[Black "Black"]',
        '[Result "0-1"]',
        '[Termination "normal"]',
        "",
        "1. f3 e5 2. g4 Qh4# 0-1",
    ]


@pytest.mark.parametrize("name", ['"] [Result "1-0', "back\\", "<b>{1. e4}</b>; %", "♞ é"])
def test_name_stays_text(name):
    game = read_back(fools_mate(white=Seat("white-player", name)))
    assert (game.headers["White"], game.headers["Result"]) == (name, "0-1")
    assert len(list(game.mainline_moves())) == 4


@pytest.mark.parametrize("line_break", ["\n", "\r\n", "\u2028"])
def test_name_stays_on_one_line(line_break):
    record = fools_mate(black=Seat("black-player", f"two{line_break}lines"))
    assert read_back(record).headers["Black"] == "two lines"


def test_unusual_start_and_a_fallen_flag_are_written():
    fen = "7k/8/8/8/8/8/8/KR6 b - - 3 40"
    scenario = Scenario(fen, clock=(60, 0))
    scenario.play("h8h7 b1b2")
    scenario.wait(HOUR)
    record = record_of(scenario.game)
    headers = read_back(record).headers
    assert (headers["FEN"], headers["SetUp"], headers["Termination"]) == (fen, "1", "time forfeit")
    assert to_pgn(record).endswith("40... Kh7 41. Rb2 1-0\n")


def test_game_with_no_result_or_date_claims_neither():
    record = replace(fools_mate(), moves=("e2e4",), result="*", reason=None, started_at=None)
    headers = read_back(record).headers
    assert (headers["Termination"], headers["Date"]) == ("unterminated", "????.??.??")
