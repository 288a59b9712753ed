import pytest

from halfboard_archive.glicko import Rating, after_games, after_idling


def test_glickmans_worked_example():
    games = [
        (Rating(1400, 30, 0.06), 1),
        (Rating(1550, 100, 0.06), 0),
        (Rating(1700, 300, 0.06), 0),
    ]
    new = after_games(Rating(1500, 200, 0.06), games)
    assert new[:2] == pytest.approx((1464.06, 151.52), abs=0.01)
    assert new.volatility == pytest.approx(0.05999, abs=0.00001)


def test_an_upset_raises_the_volatility():
    new = after_games(Rating(1200, 60, 0.06), [(Rating(2200, 60, 0.06), 1)])
    assert new == pytest.approx((1220.8903, 60.88644, 0.06001289))


def test_idling_widens_the_deviation_up_to_a_limit():
    settled = Rating(1500, 200, 0.06)
    assert after_idling(settled, 0, 350) == settled
    assert after_idling(settled, 1, 350).deviation == pytest.approx(200.27, abs=0.01)
    assert after_idling(settled, 10_000, 350) == (1500, 350, 0.06)
