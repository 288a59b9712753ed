import pytest

from halfboard.arena.score import MatchScore


@pytest.mark.parametrize(
    ("score", "interval"),
    [
        (MatchScore(wins=50, losses=50), (0.4038, 0.5962)),
        (MatchScore(wins=10), (0.7225, 1)),
        (MatchScore(wins=7, losses=1, draws=2), (0.4902, 0.9433)),
    ],
)
def test_the_interval_is_wilsons(score, interval):
    assert score.interval == pytest.approx(interval, abs=1e-4)
