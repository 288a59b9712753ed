"""The cases that the web client's reader must agree on. `result` is the Result tag as written."""

import json
from importlib.resources import files

import chess
import pytest

from halfboard.pgn.game import Nag, Unreadable
from halfboard.pgn.writer import write_game
from testkit.pgn import one_game, read

CASES = json.loads((files("testkit") / "pgn_cases.json").read_bytes())


@pytest.mark.parametrize("case", [c for c in CASES if "moves" in c], ids=lambda case: case["name"])
def test_a_game_is_read(case):
    game = one_game(case["pgn"])
    written = one_game(write_game(game))
    assert " ".join(game.moves) == " ".join(written.moves) == case["moves"]
    assert dict(written.tags)["Result"] == case.get("result", "*")
    assert game.result == (case["result"] if case.get("result") in ("1-0", "0-1") else "*")
    assert written.start_fen == case.get("fen", game.tag("FEN") or chess.STARTING_FEN)
    assert [item.code for item in game.movetext if isinstance(item, Nag)] == case.get("nags", [])


@pytest.mark.parametrize("case", [c for c in CASES if "problem" in c], ids=lambda c: c["name"])
def test_a_problem_is_named(case):
    problem = read(case["pgn"])[0]
    assert isinstance(problem, Unreadable)
    assert case["problem"] in problem.message
