import pytest
from chess.engine import Cp, Mate, MateGiven

from halfboard.analysis.judgement import centipawn_loss, classify


@pytest.mark.parametrize(
    ("before", "after", "verdict"),
    [
        (Cp(0), Cp(-54), "best"),
        (Cp(0), Cp(-55), "inaccuracy"),
        (Cp(0), Cp(-111), "mistake"),
        (Cp(0), Cp(-169), "blunder"),
        (Cp(1500), Cp(1000), "best"),
        (Cp(-300), Cp(200), "best"),
        (Cp(-700), Mate(-3), "blunder"),
        (Cp(-701), Mate(-3), "mistake"),
        (Cp(-1000), Mate(-3), "inaccuracy"),
        (Cp(1200), Mate(-1), "blunder"),
        (Mate(2), Cp(700), "blunder"),
        (Mate(2), Cp(999), "mistake"),
        (Mate(2), Cp(1000), "inaccuracy"),
        (Mate(2), Mate(-4), "blunder"),
        (Mate(1), Mate(9), "best"),
        (Mate(-9), Mate(-1), "best"),
        (Mate(-2), Cp(-900), "best"),
        (Mate(1), MateGiven, "best"),
    ],
)
def test_a_move_is_judged_by_what_it_cost(before, after, verdict):
    assert classify(before, after) == verdict


@pytest.mark.parametrize(
    ("before", "after", "loss"),
    [(Cp(50), Cp(20), 30), (Cp(0), Cp(90), 0), (Cp(3000), Cp(900), 100), (Mate(3), Mate(-1), 2000)],
)
def test_a_loss_is_capped_and_a_gain_is_none(before, after, loss):
    assert centipawn_loss(before, after) == loss
