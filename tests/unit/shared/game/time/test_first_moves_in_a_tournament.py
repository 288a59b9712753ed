import pytest

from halfboard.game.commands import Arrive, RepairOutage, SetUpBoard
from halfboard.game.events import InTournament
from testkit.scenario import MINUTE, SECOND, Scenario, refused

IN_CUP = InTournament("cup", MINUTE, black_must_arrive=True)


def tournament_game():
    return Scenario(clock=(300, 0), tournament=IN_CUP)


def test_whoever_does_not_make_a_first_move_forfeits():
    scenario = tournament_game()
    scenario.wait(59 * SECOND)
    scenario.play("e2e4")
    scenario.wait(59 * SECOND)
    assert scenario.frame("b").tournament.first_move_in == 1
    assert scenario.wait(SECOND) == ["black_abandoned"]
    assert scenario.outcome == ("1-0", "abandonment")


@pytest.mark.parametrize("clock", [{"clock": (300, 0)}, {"per_move": 60}], ids=str)
def test_black_wins_by_forfeit_only_after_coming(clock):
    waited, empty = (Scenario(**clock, tournament=IN_CUP) for _ in range(2))
    waited.send(Arrive())
    waited.update_presence("wb", allowance=5 * MINUTE)
    for scenario in (waited, empty):
        scenario.wait(MINUTE)
    assert waited.game.result == "0-1"
    assert (empty.game.status, empty.outcome) == ("aborted", (None, None))


def test_a_stored_game_that_recorded_no_arrival_still_goes_to_black():
    scenario = Scenario(per_move=60, tournament=InTournament("cup", MINUTE))
    scenario.wait(MINUTE)
    assert scenario.game.result == "0-1"


def test_a_self_moving_board_gets_time_to_set_up_once_and_for_its_own_side():
    scenario = tournament_game()
    scenario.send(SetUpBoard("b"))
    assert scenario.frame("w").tournament.first_move_in == 60
    for _ in range(2):
        scenario.send(SetUpBoard("w"))
    scenario.wait(3 * MINUTE)
    assert scenario.frame("w").tournament.first_move_in == 60
    scenario.play("e2e4")
    assert scenario.frame("b").tournament.first_move_in == 240
    assert scenario.wait(4 * MINUTE) == ["black_abandoned"]


def test_a_board_adds_nothing_by_correspondence():
    scenario = Scenario(per_move=60, tournament=IN_CUP)
    scenario.send(SetUpBoard("w"))
    assert scenario.frame("w").tournament.first_move_in == 60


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
