"""A game with so much time for each move."""

import pytest

from halfboard.game.commands import RepairOutage
from halfboard.game.decide.seating import rematch_of
from halfboard.game.events import InTournament, TimeControl
from halfboard.records.time_control_tag import read_time_control, write_time_control
from testkit.scenario import BLACK, BOT, DAY, HOUR, Scenario

THREE_DAYS = 3 * DAY // 1000


def under_way(**options):
    scenario = Scenario(**{"per_move": THREE_DAYS, **options})
    scenario.play("e2e4 e7e5")
    return scenario


def test_the_time_starts_afresh_with_each_move():
    scenario = under_way()
    for move in ("g1f3", "b8c6", "f1c4"):
        scenario.wait(3 * DAY - 1)
        scenario.play(move)
        clock = scenario.frame(None).clock
        assert (clock.w, clock.b, clock.per_move) == (THREE_DAYS,) * 3


def test_a_failed_try_does_not_restart_the_time():
    scenario = under_way()
    scenario.wait(2 * DAY)
    scenario.commit("e4e5")
    scenario.wait(DAY - 1)
    assert scenario.outcome == (None, None)
    scenario.wait(1)
    assert scenario.outcome == ("0-1", "timeout")


@pytest.mark.parametrize("black", [BLACK, BOT])
def test_being_away_never_loses(black):
    scenario = under_way(per_move=14 * DAY // 1000, black=black)
    scenario.update_presence("wb")
    scenario.wait(13 * DAY)
    scenario.play("g1f3")
    scenario.wait(13 * DAY)
    assert scenario.game.status == "active"


def test_nobody_is_shown_as_away():
    scenario = under_way()
    scenario.update_presence("wb")
    assert scenario.frame("w").away == {}


def test_a_game_that_one_side_never_begins_is_called_off():
    scenario = Scenario(per_move=THREE_DAYS)
    scenario.play("e2e4")
    scenario.wait(3 * DAY)
    assert scenario.game.status == "aborted"


def test_in_a_tournament_it_is_forfeited():
    scenario = Scenario(per_move=THREE_DAYS, tournament=InTournament("tournament", 3 * DAY))
    scenario.wait(3 * DAY)
    assert scenario.outcome == ("0-1", "timeout")


def test_an_invitation_waits_for_two_weeks():
    scenario = Scenario(per_move=THREE_DAYS, black=None)
    scenario.wait(14 * DAY - 1)
    assert scenario.game.status == "waiting"
    scenario.wait(1)
    assert scenario.game.status == "aborted"


def test_an_outage_costs_no_time():
    scenario = under_way()
    since = scenario.now + HOUR
    scenario.now += 5 * DAY
    scenario.send(RepairOutage(since))
    assert scenario.frame("w").clock.w == THREE_DAYS - 3600


def test_a_rematch_is_by_correspondence_too():
    assert rematch_of(under_way().game).control == TimeControl(3 * DAY, 0, is_per_move=True)


@pytest.mark.parametrize(
    ("control", "tag"),
    [(TimeControl(14 * DAY, 0, is_per_move=True), "1/1209600"), (TimeControl(1500, 0), "1.5+0")],
)
def test_pgn_keeps_the_time_control(control, tag):
    assert write_time_control(control) == tag
    assert read_time_control(tag) == control
