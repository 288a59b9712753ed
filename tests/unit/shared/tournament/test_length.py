import pytest

from halfboard.records.record import to_datetime, to_milliseconds
from halfboard.tournament.commands import Advance, Cancel, Join, Withdraw
from halfboard.tournament.length import early_end
from halfboard.tournament.series import MAX_EMPTY_WEEKS, successor
from halfboard.tournament.state import LONGEST_WAIT_MS
from halfboard.tournament.view import details, summary
from testkit.tournaments import ORGANISER, Competition, stronger_wins


@pytest.mark.parametrize(
    ("players", "rounds"), [(1, None), (2, 1), (4, 3), (5, 3), (6, 3), (7, 4), (9, 5), (200, 9)]
)
def test_the_rounds_of_a_swiss_are_shown_beforehand(players, rounds):
    assert summary(Competition("swiss", players).state, (), {}).rounds == rounds


@pytest.mark.parametrize(("terms", "end"), [({}, None), ({"rounds": 4}, "no_pairing")], ids=str)
async def test_six_who_draw_every_game_finish_or_are_told_why_not(terms, end):
    competition = await Competition("swiss", 6, **terms).start()
    await competition.play_out(lambda _: "1/2-1/2")
    assert (competition.state.round, early_end(competition.state)) == (3, end)


async def test_it_says_when_too_few_were_left():
    competition = await Competition("swiss", 3).start()
    for player in ("p0", "p1"):
        competition.send(Withdraw(player))
    await competition.play_round(stronger_wins)
    assert early_end(competition.state) == "too_few_players"


def test_it_says_that_the_organiser_called_it_off():
    competition = Competition("swiss", 3)
    competition.send(Cancel(ORGANISER))
    assert early_end(competition.state) == "called_off"


def test_one_that_is_never_started_expires():
    competition = Competition("swiss", 3)
    competition.now += LONGEST_WAIT_MS - 1
    competition.send(Join("late"))
    assert not competition.send(Advance())
    competition.now += 1
    competition.send(Advance())
    assert (competition.state.finished.cancelled, early_end(competition.state)) == (True, "expired")


@pytest.mark.parametrize(
    ("command", "empty_weeks", "cause", "goes_on"),
    [
        (Advance(), 0, "too_few_players", True),
        (Advance(), MAX_EMPTY_WEEKS - 1, "too_few_players", False),
        (Cancel(ORGANISER), 0, "called_off", False),
    ],
)
def test_a_week_that_is_called_off_says_why_and_names_the_next(
    command, empty_weeks, cause, goes_on
):
    week = Competition("swiss", 1, weekly=True, starts_at=to_datetime(1_700_000_000_000))
    week.state.empty_weeks = empty_weeks
    week.send(command)
    shown = details(week.state, {}, set(), week.now, None)
    assert (shown.early_end, shown.next is not None) == (cause, goes_on)


def test_a_series_that_nobody_enters_ends():
    week = Competition("swiss", 0, weekly=True, starts_at=to_datetime(1_700_000_001_000)).state
    assert successor(week, 1_700_000_000_000) is None
    weeks = 1
    while weeks < 99 and (created := successor(week, to_milliseconds(week.terms.starts_at))):
        week.terms, week.empty_weeks, weeks = created.terms, created.empty_weeks, weeks + 1
    assert weeks == MAX_EMPTY_WEEKS

    week.entrants = Competition("swiss", 2).state.entrants
    assert successor(week, to_milliseconds(week.terms.starts_at)).empty_weeks == 0
