import random

import chess

from halfboard.bots.sentry import Sentry
from testkit.bot_games import replayed
from testkit.scenario import Scenario


def test_it_recaptures_with_its_cheapest_piece():
    scenario, sentry = Scenario(rules="wild16"), Sentry(random.Random(0))
    scenario.play("d2d4 e7e6 e2e3 d8h4 g1f3 h4d4")
    for frame, _ in replayed(scenario, "w"):
        sentry.observe(frame)
    assert sentry.choose(frame).uci() == "e3d4"


def test_what_it_sends_forward_is_guarded():
    scenario = Scenario(rules="wild16")
    for seed, reply in enumerate(["g8f6", "f6g8", "b8c6", "c6b8", "a7a6", "g8f6", "f6g8", "b8c6"]):
        sentry = Sentry(random.Random(seed))
        for frame, _ in replayed(scenario, "w"):
            sentry.observe(frame)
        choices = (sentry.choose(frame) for _ in range(20))
        scenario.play(f"{next(filter(scenario.game.board.is_legal, choices))} {reply}")
    board = scenario.game.board
    advanced = chess.SquareSet(board.occupied_co[chess.WHITE] & ~chess.BB_RANK_1 & ~chess.BB_RANK_2)
    assert len(advanced) >= 3
    assert all(board.is_attacked_by(chess.WHITE, square) for square in advanced)
