import numpy as np
import pytest

from bench.training import values
from bench.training.habits import on_own_boards
from bench.training.learner import random_network
from bench.training.moderator import Moderator
from bench.training.self_play import Story
from halfboard.belief.listener import Listener
from halfboard.compiled.lanes import LANES
from testkit.bot_games import bot_game, replayed


@pytest.mark.parametrize("rules", ["table", "berkeley", "wild16", "fog"])
def test_the_training_moderator_tells_a_mind_what_the_frames_do(rules):
    terms = {"mode": "fog"} if rules == "fog" else {"rules": rules}
    scenario, listener = bot_game("casual", "sentry", plies=80, **terms), Listener()
    heard = [listener.read(frame) for frame, _ in replayed(scenario, "b")]
    moderator = Moderator(rules)
    told = [moderator.joined()[1]]
    for ply, move in enumerate(on_own_boards([(rules, scenario.game.moves)])[0][1]):
        if news := moderator.make(move):
            told.append(news[1 - ply % 2])

    def gist(news):
        event = news.event[:3]  # a square of capture that is not told is the move's own
        return event, news.evidence._replace(failed=None)

    assert len(told) > 20
    assert [gist(it) for it in told] == [gist(it) for it in heard if it and it.event]


def test_a_seed_fixes_a_fit_which_finds_the_chances_of_what_led_to_the_results():
    def story(first, score):
        return Story(np.array([first, first + 1], np.int32), np.array([1, 1]), score)

    experience = values.Experience.of(
        [story(0, 1), story(0, 0.5), story(2000, 0), story(2000, 0.5)]
    )
    start = random_network(values.LAYOUT, LANES, np.random.default_rng(0), 0.1)
    recipe = values.Recipe(prior=0, trace=0.5, anchor=0, sweeps=1)
    one, other = (
        values.fitted(start, experience, recipe, np.random.default_rng(1)) for _ in range(2)
    )
    assert (one.first == other.first).all()
    assert values.chances(one, experience)[1::2] == pytest.approx(
        [0.75, 0.75, 0.25, 0.25], abs=0.03
    )
