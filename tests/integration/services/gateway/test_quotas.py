"""Quotas hold against parallel requests, and lists within them are whole."""

import asyncio
from collections import Counter

import pytest

from testkit.client import api_client
from testkit.server import Server

DAILY = {"perMove": 86_400}


async def statuses(requests):
    return Counter(answer.status_code for answer in await asyncio.gather(*requests))


async def test_parallel_challenges_stop_at_ten(site):
    host, invited = await site.account(), await site.account()
    sent = [host.post("/games", mode="blind", invite=invited.username) for _ in range(25)]
    assert await statuses(sent) == {201: 10, 409: 15}


async def test_parallel_standing_offers_stop_at_five(own_site):
    host = await own_site.account()
    sent = [host.post("/games", mode="blind", clock=DAILY, public=True) for _ in range(15)]
    assert await statuses(sent) == {201: 5, 409: 10}


@pytest.fixture
async def site_on_each_database(tmp_path, database_url):
    with Server(tmp_path, database_url=database_url) as server:
        async with api_client(server.url) as site:
            yield site


async def test_parallel_reports_stop_at_twenty(site_on_each_database):
    reporter, accused = [await site_on_each_database.account() for _ in range(2)]
    report = {"reason": "other", "username": accused.username}
    sent = [reporter.post("/reports", comment=str(number), **report) for number in range(40)]
    assert await statuses(sent) == {204: 20, 409: 20}


async def test_every_game_and_challenge_is_listed(own_site):
    player, sent = await own_site.account(), set()
    for _ in range(21):
        host = await own_site.guest()
        for _ in range(10):
            sent.add(await host.create(invite=player.username, clock=DAILY, color="b"))
    assert {row["id"] for row in (await player.get("/me/challenges")).json()["incoming"]} == sent

    await asyncio.gather(*(player.post(f"/games/{game}/join") for game in sent))
    assert {row["id"] for row in (await player.get("/me/playing")).json()["games"]} == sent
