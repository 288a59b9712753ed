import pytest

from testkit.client import FOOLS_MATE, api_client, eventually
from testkit.pgn import MATE_MISSED_THRICE
from testkit.server import Server

FILE = """
[Event "Tata Steel"] [Round "3.1"] [White "Carlsen, Magnus"] [Black "Åström, Søren"] 1. e4 *
[Event "?"] [Round "-"] [White "Smith, Magnus"] [Black "Carlsen, Henrik"] 1. d4 *
"""


@pytest.fixture
async def either_site(database_url, tmp_path):
    with Server(tmp_path, database_url=database_url) as server:
        async with api_client(server.url) as site:
            yield site


async def rows_of(player, **filters):
    return (await player.get("/games", **filters)).json()["games"]


async def test_players_and_events_are_found_in_any_case_spelling_and_order(either_site):
    owner = await either_site.guest()
    first, second = await owner.import_games(FILE)
    for name, expected in {
        "Magnus Carlsen": [first],
        "M. Carlsen": [first],
        "åström": [first],
        "SOREN ASTROM": [first],
        "Càrlsen": [first, second],
        "Magnus_Carlsen": [],
        "Carlsen Smith": [second],
        "Smith vs. Carlsen": [second],
        "Carlsen \N{EN DASH} Astrom": [first],
        "Smith Astrom": [],
        "tata STÉEL": [first],
        "Carlsen Tata": [first],
    }.items():
        assert [row["id"] for row in await rows_of(owner, name=name)] == expected, name


async def test_an_erased_name_is_not_found(site):
    leaver, other = await site.guest(name="Åsa"), await site.guest()
    match = await site.match((leaver, other))
    await match.play(*FOOLS_MATE)
    await site.record(match.id)
    assert len(await rows_of(other, name="asa")) == 1

    await leaver.request("DELETE", "/me", json={})
    await eventually(lambda: rows_of(other, name="deleted"))
    assert await rows_of(other, name="asa") == []


async def test_a_row_has_the_event_and_round_of_an_import(site):
    owner = await site.guest()
    await owner.import_games(FILE)
    told = [(row["event"], row["round"]) for row in await rows_of(owner)]
    assert told == [("Tata Steel", "3.1"), (None, None)]


async def test_an_import_says_which_games_are_new(either_site):
    owner = await either_site.guest()
    first = (await owner.request("POST", "/imports", content=FILE + FILE)).json()
    assert (len(first["games"]), first["added"]) == (4, first["games"][:2])
    again = (await owner.request("POST", "/imports", content=FILE + "1. c4 *")).json()
    assert (again["games"][:2], again["added"]) == (first["added"], again["games"][2:])


@pytest.mark.parametrize(("rated", "event"), [(True, "Rated game"), (False, "Casual game")])
async def test_a_game_says_whether_it_was_rated(site, rated, event):
    players = await site.account(), await site.account()
    match = await site.match(players, mode="vanilla", rated=rated)
    await match.play(*FOOLS_MATE)
    assert (await site.record(match.id))["rated"] is rated
    assert (await rows_of(players[0]))[0]["rated"] is rated
    assert f'[Event "{event}"]' in (await site.http.get(f"/games/{match.id}/pgn")).text


async def test_a_mate_missed_three_times_is_one_puzzle_that_names_its_game(site):
    owner = await site.guest()
    [game] = await owner.import_games(f'[Event "Club"] [White "Ann"] {MATE_MISSED_THRICE}')
    await site.when_ready(f"/games/{game}/analysis")
    [puzzle] = (await owner.get("/me/puzzles")).json()["puzzles"]
    assert (puzzle["ply"], puzzle["solution"]) == (6, ["f3f7"])
    assert (puzzle["players"], puzzle["event"]) == ({"w": "Ann", "b": "?"}, "Club")
