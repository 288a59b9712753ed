import pytest

from halfboard.tournament.commands import Annul, Join, Score, Withdraw
from halfboard.tournament.standings import standings, winners
from halfboard.tournament.view import details
from testkit.tournaments import Competition, stronger_wins, swiss_of


def merits(competition):
    return {it.entrant.player: (it.score, *it.tie_breaks) for it in standings(competition.state)}


def scores(competition, banned=frozenset()):
    return [(it.entrant.player, it.score) for it in standings(competition.state, banned)]


def test_a_bye_counts_as_a_game_against_a_dummy():
    competition = swiss_of(5, "02:1-0 31:1/2-1/2", "40:1-0 23:1/2-1/2", "14:1-0 03:1-0")
    assert [player for player, _ in scores(competition)][:3] == ["p1", "p4", "p0"]
    assert [merits(competition)[player][:2] for player in ("p4", "p0")] == [(2, 6), (2, 4.5)]


def test_unplayed_rounds_agree_with_fides_own_program():
    """The values are those of TieBreakServer (`gacrux` 1.11.65) under the rules of 2026."""
    competition = swiss_of(
        7,
        "03:1/2-1/2 41:1-0f 25:1-0",
        "50:1-0 46:1-0 -1 -2 -3",
        "01:0-1 62:0-1f 54:0-1 -3",
        "02:1/2-1/2 14:1/2-1/2 35:0-1 -6",
        "40:1-0 51:0-0f 23:1-0 -6",
    )
    assert merits(competition) == {
        "p0": (1, 12, 2, 0),
        "p1": (1.5, 10, 3.25, 1),
        "p2": (3.5, 8, 5, 3),
        "p3": (0.5, 7.5, 0.5, 0),
        "p4": (4.5, 8, 7.25, 4),
        "p5": (2, 11, 1.5, 2),
        "p6": (1, 8.5, 1, 1),
    }


async def test_the_games_of_an_early_leaver_do_not_count():
    results = {"p0p3": "0-1", "p0p1": "1-0"}
    competition = await Competition("round_robin", 4).start()
    competition.send(Withdraw("p3"))
    await competition.play_out(lambda it: results.get(it.white + it.black, "1/2-1/2"))
    assert scores(competition) == [("p0", 1.5), ("p2", 1), ("p1", 0.5), ("p3", 0)]
    assert [it.left_early for it in standings(competition.state)] == [False] * 3 + [True]
    assert competition.state.finished.winners == ("p0",)


async def test_they_count_from_half_of_the_games_on_and_after_a_return():
    competition = await Competition("round_robin", 5).start()
    competition.send(Score(competition.state.entrants["p1"].current_game.id, "1-0"))
    competition.send(Withdraw("p1"))
    assert scores(competition)[-1] == ("p1", 0)
    competition.send(Join("p1"))
    assert ("p1", 1) in scores(competition)
    await competition.play_round(stronger_wins)
    competition.send(Withdraw("p1"))
    await competition.play_out(stronger_wins)
    assert not any(it.left_early for it in standings(competition.state))


async def test_who_is_left_alone_still_wins():
    competition = await Competition("round_robin", 2).start()
    (game,) = competition.state.open_games
    competition.send(Score(game, "0-1", is_no_show=True))
    competition.send(Withdraw("p0"))
    await competition.advance()
    assert competition.state.finished.winners == ("p1",)


@pytest.mark.parametrize("form", ["round_robin", "swiss"])
async def test_nobody_scores_when_neither_player_comes(form):
    competition = await Competition(form, 2).start()
    competition.send(Score(*competition.state.open_games, "0-0", is_no_show=True))
    await competition.advance()
    assert scores(competition) == [("p0", 0), ("p1", 0)]
    assert competition.state.finished.winners == ()
    assert len(competition.state.present) == (2 if form == "round_robin" else 0)


async def test_a_banned_player_is_marked_and_the_next_one_wins():
    competition = await Competition("round_robin", 3).start()
    await competition.play_out(stronger_wins)
    assert scores(competition, {"p0"}) == [("p1", 1), ("p2", 0), ("p0", 2)]
    assert winners(competition.state, {"p0"}) == ("p1",)
    assert winners(competition.state, {"p0", "p1", "p2"}) == ()


@pytest.mark.parametrize("form", ["round_robin", "swiss"])
async def test_an_annulled_game_counts_for_nobody_even_after_the_end(form):
    competition = await Competition(form, 4).start()
    await competition.play_out(stronger_wins)
    for game in competition.state.entrants["p0"].games[:2]:
        assert competition.send(Annul(game.id))
        assert not competition.send(Annul(game.id))
    assert scores(competition)[0] == ("p1", 2)
    assert dict(scores(competition))["p0"] == 1
    assert competition.state.finished.winners == ("p1",)


async def test_a_swiss_is_paired_on_after_an_annulment():
    competition = await Competition("swiss", 4).start()
    competition.send(Annul(next(iter(competition.state.open_games))))
    await competition.play_round(lambda _: "1/2-1/2")
    assert (competition.state.round, len(competition.open_pairs)) == (2, 2)


async def test_deleted_players_are_told_apart_by_their_numbers():
    competition = await Competition("round_robin", 3).start()
    await competition.play_out(stronger_wins)
    shown = details(competition.state, {}, set(), competition.now, None)
    assert {it.username for it in shown.standings} == {"Deleted player"}
    assert [it.number for it in shown.standings] == [1, 2, 3]
    assert [(it.white_number, it.black_number) for it in shown.games] == [(2, 3), (1, 2), (3, 1)]
    assert sorted(it.number for it in shown.byes) == [1, 2, 3]
