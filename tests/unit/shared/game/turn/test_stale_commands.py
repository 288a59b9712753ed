import pytest

from halfboard.game.commands import Act, Commit
from testkit.scenario import Scenario, refused


@pytest.mark.parametrize("command", [Commit("w", "d2", "d4", ply=0), Act("w", "ask_any", ply=0)])
def test_a_command_meant_for_an_earlier_turn_is_refused_in_private(command):
    scenario = Scenario(rules="berkeley")
    scenario.play("e2e4 e7e5")
    with refused("stale_move"):
        scenario.send(command)
    assert len(scenario.log) == 3


def test_a_command_for_this_turn_is_taken():
    scenario = Scenario()
    scenario.play("e2e4 e7e5")
    assert scenario.send(Commit("w", "d2", "d4", ply=2)) == ["white_moved"]
