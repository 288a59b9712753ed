from halfboard.game.commands import RepairOutage
from halfboard.game.events import Fixture
from testkit.scenario import MINUTE, SECOND, Scenario, refused


def tournament_game():
    return Scenario(clock=(300, 0), fixture=Fixture("cup", MINUTE))


def test_whoever_does_not_make_a_first_move_forfeits():
    scenario = tournament_game()
    scenario.wait(59 * SECOND)
    scenario.play("e2e4")
    scenario.wait(59 * SECOND)
    assert scenario.frame("b").tournament.first_move_in == 1
    assert scenario.wait(SECOND) == ["black_abandoned"]
    assert scenario.outcome == ("1-0", "abandonment")


def test_later_moves_have_only_the_clock():
    scenario = tournament_game()
    scenario.play("e2e4 e7e5")
    scenario.wait(4 * MINUTE)
    assert not scenario.game.is_over


def test_an_outage_is_given_back():
    scenario = tournament_game()
    began = scenario.now + 20 * SECOND
    scenario.now += 10 * MINUTE
    scenario.send(RepairOutage(began))
    assert scenario.frame("w").tournament.first_move_in == 40


def test_it_cannot_be_called_off_or_played_again():
    scenario = tournament_game()
    with refused("too_late_to_abort"):
        scenario.act("w", "abort")
    scenario.act("w", "resign")
    with refused("no_rematch"):
        scenario.act("w", "offer_rematch")
