import asyncio
from contextlib import AsyncExitStack
from datetime import UTC, datetime, timedelta

import pytest

from testkit.client import FOOLS_MATE, PASSWORD, api_client
from testkit.pgn import imports
from testkit.restores import operate
from testkit.server import Server
from testkit.tournaments import TERMS, audit, created, enter_bots, next_match, play_through, when


@pytest.mark.parametrize(
    ("form", "terms", "games"),
    [("round_robin", {"rated": True}, 10), ("swiss", {"rounds": 3, "rules": "rand"}, 6)],
)
async def test_bots_play_one_to_its_end(site, form, terms, games):
    async with AsyncExitStack() as stack:
        clients = await enter_bots(site, stack, 5)
        cup = await clients[0].create_tournament('The "Cup"', form, clock=(600, 0), **terms)
        await play_through(clients, cup)
        details = await clients[0].tournament(cup)
        assert (details.status, len(details.games)) == ("finished", games)
        await audit(site, details)
        (listed,) = (it for it in await clients[0].tournaments() if it.id == cup)
        assert listed.winners == [it.username for it in details.standings if it.rank == 1]

    exported = imports((await site.http.get(f"/tournaments/{cup}/pgn")).content)
    assert [(it.game.tag("Event"), it.game.tag("Round"), it.game.result) for it in exported] == [
        ('The "Cup"', str(game.round), game.result) for game in details.games
    ]


async def test_guests_and_strangers_are_refused(site):
    organiser, stranger, guest = await site.account(), await site.account(), await site.guest()
    path = await created(organiser, [organiser, stranger])
    answers = [
        await guest.post("/tournaments", **TERMS),
        await guest.post(f"{path}/join"),
        await stranger.post(f"{path}/start"),
        await stranger.post(f"{path}/cancel"),
    ]
    assert [answer.status_code for answer in answers] == [403] * 4
    assert (await stranger.get("/tournaments/" + "a" * 24)).status_code == 404


async def test_a_live_games_moves_show_nowhere_in_its_tournament(site):
    players = [await site.account() for _ in "wb"]
    path = await created(players[0], players)
    await players[0].post(f"{path}/start")
    match = await next_match(site, path, players)

    async def shown():
        return [(await players[1].get(path + part)).content for part in ("", "/me", "/pgn")]

    before = await shown()
    await match.white.commit("e2d3")
    await match.play("e2e4", "e7e5")
    assert await shown() == before


async def test_a_deleted_player_leaves_and_their_tournament_is_called_off(site):
    leaver, other = await site.account(), await site.account()
    own, others = await created(leaver, [other]), await created(other, [leaver, other])
    assert len((await leaver.get("/me/export")).json()["tournaments"]) >= 2
    await leaver.request("DELETE", "/me", json={"password": PASSWORD})
    assert (await when(site, own, lambda it: it["cancelled"]))["organiser"] == "Deleted player"
    await when(site, others, lambda it: it["players"] == 1)


async def test_no_shows_forfeit_and_the_series_goes_on(tmp_path):
    with Server(tmp_path, abandon_after=1) as server:
        async with api_client(server.url) as site:
            players = [await site.account() for _ in "wb"]
            start = datetime.now(UTC).replace(microsecond=0) + timedelta(hours=1)
            path = await created(players[0], players, startsAt=start.isoformat(), weekly=True)
            await players[0].post(f"{path}/start")
            details = await when(site, path, lambda it: it["status"] == "finished")
            assert [(it["result"], it["forfeit"]) for it in details["games"]] == [("0-0", True)]
            assert (details["winners"], (await site.http.get(f"{path}/pgn")).text) == ([], "")
            following = (await site.http.get(f"/tournaments/{details['next']}")).json()
            assert datetime.fromisoformat(following["startsAt"]) == start + timedelta(weeks=1)
            assert (following["status"], following["standings"]) == ("waiting", [])


async def test_it_goes_on_after_a_kill_and_from_a_backup(tmp_path):
    backup, new = tmp_path / "backup.gz", tmp_path / "new"
    with Server(tmp_path) as server:
        async with api_client(server.url) as site:
            players = [await site.account() for _ in "wb"]
            path = await created(players[0], players)
            await players[0].post(f"{path}/start")
            match = await next_match(site, path, players)
            await match.play(*FOOLS_MATE[:2])
            await asyncio.to_thread(operate, "backup", backup, data_dir=server.data_dir)
            server.kill()
            server.start()
            await match.reconnect()
            await match.play(*FOOLS_MATE[2:])
            ended = await when(site, path, lambda it: it["status"] == "finished")

    operate("restore", backup, data_dir=new / "data")
    with Server(new) as server:
        async with api_client(server.url) as site:
            for player in players:
                player.site = site
            match = await next_match(site, path, players)
            await match.play(*FOOLS_MATE[2:])
            assert await when(site, path, lambda it: it["status"] == "finished") == ended
