import random
from itertools import combinations

import chess
import numpy as np
import pytest

from halfboard.belief.calls import encoded
from halfboard.belief.listener import Listener
from halfboard.bots.mind.mind import Effort, Mind
from halfboard.bots.mind.search.replies import replies_to
from halfboard.bots.mind.search.try_order import Prices, best_order
from halfboard.bots.mind.values.exchange import exchange
from halfboard.bots.mind.values.outcomes import ILLEGAL
from halfboard.compiled.army import army_of
from halfboard.compiled.bitboards import UP
from testkit.scenario import Scenario

NO = ILLEGAL
FREE = Prices(curiosity=0.0, doubt=1e-6)


def order_of(gains, moves, *, touch_move=False, prices=FREE):
    gains = np.array(gains, float)
    weights = np.full(gains.shape[1], 1 / gains.shape[1])
    return best_order(gains, weights, np.array(moves), touch_move, prices).tries.tolist()


def test_a_long_shot_is_tried_first_since_a_refusal_is_free():
    assert order_of([[0, 0, 0], [NO, NO, 5], [-1, -1, NO]], [0, 64, 128]) == [1, 0]


def test_a_try_is_not_preferred_for_being_legal_only_where_all_is_well():
    assert order_of([[0, 0, 9], [NO, NO, 8]], [0, 64]) == [0]


def test_under_touch_move_a_long_shot_costs_the_piece_s_next_best_move():
    gains, moves = [[0, 0, 0], [NO, NO, 3], [-2, -2, -2]], [0, 64, 65]
    assert order_of(gains, moves) == [1, 0]
    assert order_of(gains, moves, touch_move=True) == [0]


def test_curiosity_makes_a_try_that_is_a_little_worse_worth_its_answer():
    gains, moves = [[0, 0], [-0.001, NO]], [0, 64]
    assert order_of(gains, moves) == [0]
    assert order_of(gains, moves, prices=Prices(0.01, 1e-6)) == [1, 0]


@pytest.mark.parametrize(
    ("fen", "gain"),
    [
        ("k7/8/8/3p4/8/8/8/K2R4", 1),
        ("k7/8/4p3/3p4/8/8/8/K2R4", -4),
        ("k2r4/8/8/3p4/8/8/3R4/K2R4", 1),
        ("k2q4/8/8/3n4/4P3/8/8/K2R4", 3),
        ("8/8/4k3/3n4/4P3/8/8/K7", 2),
    ],
)
def test_an_exchange_goes_on_while_it_suits_the_side_to_capture(fen, gain):
    board = chess.BaseBoard(fen)
    armies = (army_of(board, color) for color in chess.COLORS)
    assert exchange(chess.D5, board.piece_type_at(chess.D5) - 1, *armies, UP) == gain


@pytest.mark.parametrize(
    ("mode", "rules"), [("blind", "wild16"), ("blind", "berkeley"), ("fog", "table")]
)
def test_replies_are_told_apart_just_where_the_frames_would_differ(mode, rules):
    fen = "r3k3/pp3p2/2n5/2b1p3/3P4/5N2/P3PPP1/4KB2 w q - 0 1"

    def frame_after(moves):
        scenario = Scenario(fen, mode=mode, rules=rules)
        for move in moves.split():
            scenario.play(move)
        return scenario.frame("w")

    start, mind, keys = frame_after(""), Mind(random.Random(0), Effort(10, 10)), {}
    mind.hear(Listener().read(start))
    move, belief = encoded(start, chess.Move.from_uci("a2a4")), mind.belief
    evenly = np.ones_like(belief.habits)
    for seed in range(100):
        replies = replies_to(
            move, belief.population, np.arange(1), belief.evidence.viewer, 0, evenly, seed
        )
        assert replies.reached.weights.sum() == pytest.approx(1)
        for row, key in zip(replies.reached.rows.tolist(), replies.calls, strict=True):
            keys[chess.Move(row[-1] >> 6, row[-1] & 63).uci()] = key
    frames = {reply: frame_after(f"a2a4 {reply}") for reply in keys}
    assert len(set(keys.values())) > 2
    for one, other in combinations(keys, 2):
        assert (keys[one] == keys[other]) == (frames[one] == frames[other]), (one, other)
