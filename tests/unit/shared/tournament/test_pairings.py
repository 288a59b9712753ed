import itertools
import random
from collections import Counter

import pytest

from halfboard.tournament.arena import WAIT_FOR_ANOTHER_MS
from halfboard.tournament.commands import Join, Score, Withdraw
from halfboard.tournament.evolve import apply
from halfboard.tournament.round_robin import pairs_in_round
from halfboard.tournament.standings import standings
from testkit.tournaments import RESULTS, Competition, stronger_wins


def table(competition):
    return [(it.entrant.player, it.score, it.rank) for it in standings(competition.state)]


def test_a_round_robin_follows_bergers_table():
    rounds = [pairs_in_round("123456", number) for number in range(1, 6)]
    assert [" ".join(map("".join, pairs)) for pairs in rounds] == [
        "16 25 34",
        "64 53 12",
        "26 31 45",
        "65 14 23",
        "36 42 51",
    ]


@pytest.mark.parametrize("players", [2, 3, 7, 8, 20])
async def test_in_a_round_robin_all_meet_once_with_even_colours(players):
    competition = await Competition("round_robin", players).start()
    await competition.play_out(stronger_wins)
    games = competition.state.games.values()
    assert Counter(frozenset((it.white, it.black)) for it in games) == Counter(
        map(frozenset, itertools.combinations(competition.state.entrants, 2))
    )
    whites = Counter(game.white for game in games)
    assert max(whites.values()) <= players // 2
    assert table(competition) == [(f"p{n}", players - 1 - n, n + 1) for n in range(players)]
    assert competition.state.finished.winners == ("p0",)


async def test_who_leaves_a_round_robin_loses_the_rest_without_a_game():
    competition = await Competition("round_robin", 4).start()
    competition.send(Withdraw("p0"))
    await competition.play_out(stronger_wins)
    own = competition.state.entrants["p0"].games
    assert [(game.share_of("p0"), game.unplayed) for game in own] == [(1, False), *[(0, True)] * 2]


async def test_a_swiss_begins_with_the_top_half_against_the_bottom():
    competition = await Competition("swiss", 7).start()
    assert competition.open_pairs == [("p0", "p3"), ("p4", "p1"), ("p2", "p5")]
    assert competition.state.entrants["p6"].byes == [1]


async def test_a_swiss_repeats_no_pairing_and_no_bye():
    rng, competition = random.Random(1), await Competition("swiss", 11, rounds=5).start()
    competition.send(Withdraw("p3"))
    await competition.play_round(lambda _: rng.choice(RESULTS))
    competition.send(Join("p3"))
    await competition.play_out(lambda _: rng.choice(RESULTS))

    state = competition.state
    assert len({frozenset((it.white, it.black)) for it in state.games.values()}) == 25
    assert max(len(entrant.byes) for entrant in state.entrants.values()) == 1
    assert 2 not in [game.round for game in state.entrants["p3"].games]
    replayed = None
    for entry in competition.log:
        replayed = apply(replayed, "cup", entry)
    assert replayed == state


async def test_who_has_won_by_forfeit_gets_no_bye():
    def p5_loses(game):
        return {game.white: "0-1", game.black: "1-0"}.get("p5", "1/2-1/2")

    competition = await Competition("swiss", 6, rounds=4).start()
    competition.send(Score(competition.state.entrants["p5"].current_game.id, "0-1", True))
    await competition.play_out(p5_loses)
    assert competition.state.entrants["p5"].byes == []


async def test_a_swiss_ends_when_no_round_can_be_paired():
    competition = await Competition("swiss", 4, rounds=3).start()
    for player in ("p1", "p3"):
        competition.send(Withdraw(player))
    await competition.play_round(stronger_wins)
    assert (competition.state.status, competition.state.round) == ("finished", 1)


async def test_tie_breaks_part_those_on_one_score():
    competition = await Competition("round_robin", 4).start()
    winners = {"p0p1": "p0", "p0p2": "p0", "p0p3": "p3", "p1p2": "p1", "p1p3": "p1", "p2p3": "p2"}
    await competition.play_out(
        lambda it: "1-0" if winners["".join(sorted((it.white, it.black)))] == it.white else "0-1"
    )
    assert table(competition) == [("p0", 2, 1), ("p1", 2, 2), ("p3", 1, 3), ("p2", 1, 4)]


async def test_a_no_show_is_not_paired_again_until_they_come_back():
    competition = await Competition("arena", 3, minutes=10).start()
    (game,) = competition.state.open_games.values()
    competition.send(Score(game.id, "0-1", is_no_show=True))
    await competition.advance()
    assert [set(pair) for pair in competition.open_pairs] == [{game.black, "p2"}]
    assert not competition.state.is_in(game.white)


async def test_an_arena_waits_a_little_for_another_opponent():
    competition = await Competition("arena", 4, minutes=10).start()
    first, second = competition.state.open_games.values()
    competition.send(Score(first.id, "1-0"))
    await competition.advance()
    assert competition.open_pairs == [(second.white, second.black)]
    competition.now += WAIT_FOR_ANOTHER_MS
    await competition.advance()
    assert competition.open_pairs[1] == (first.black, first.white)


async def test_an_arena_counts_the_games_that_outlast_it():
    competition = await Competition("arena", 2, minutes=1).start()
    competition.now += 60_000
    await competition.advance()
    assert competition.state.status == "active"
    await competition.play_round(stronger_wins)
    assert competition.state.status == "finished"
    assert table(competition) == [("p0", 2, 1), ("p1", 0, 2)]


async def test_a_result_counts_once():
    competition = await Competition("round_robin", 4).start()
    game = next(iter(competition.state.open_games))
    assert competition.send(Score(game, "1-0"))
    assert not competition.send(Score(game, "0-1"))
