import asyncio

import pytest

from halfboard.client import BotFailed, Client, Refusal
from testkit.bots import RaisingBot
from testkit.tournaments import Brief


async def test_challenges_wait_for_room_and_a_withdrawn_one_is_passed_over(site):
    owner, rival = await site.account(), await site.guest()
    games = [await rival.create(invite=owner.username, color="w") for _ in range(4)]
    first, second, withdrawn, last = [await rival.sit(game) for game in games]
    reasons = {}
    async with Client(site.url, owner.token) as client, asyncio.TaskGroup() as group:
        group.create_task(
            client.play_all(
                client.accepted_challenges(),
                Brief,
                at_once=2,
                limit=3,
                on_end=lambda game, frame: reasons.update({game: frame.reason}),
            )
        )
        for socket in (first, second):
            await socket.until(lambda frame: frame["status"] == "active")
            await socket.commit("e2e4")
            await socket.until_ply(2)
        assert (await withdrawn.command("abort"))["seats"]["b"] is None
        await first.command("resign")
        await last.until(lambda frame: frame["status"] == "active")
        for socket in (second, last):
            await socket.command("resign")
    assert reasons == dict.fromkeys([*games[:2], games[3]], "resignation")


async def test_a_failure_in_one_game_lets_the_others_end_and_begins_no_more(site):
    owner, rival = await site.account(), await site.guest()
    games = [await rival.create(invite=owner.username, color=color) for color in "wbw"]
    spared, lost, unanswered = [await rival.sit(game) for game in games]
    async with Client(site.url, owner.token) as client:
        playing = asyncio.create_task(
            client.play_all(client.accepted_challenges(), RaisingBot, at_once=2)
        )
        await lost.until_over()
        await spared.commit("e2e4")
        await spared.until_ply(2)
        await spared.command("resign")
        with pytest.raises(BotFailed, match="out of ideas"):
            await playing
    assert (await unanswered.command("abort"))["seats"]["b"] is None


async def test_a_guest_is_told_that_nobody_can_challenge_them(server):
    async with Client(server.url) as client:
        with pytest.raises(Refusal, match="account"):
            await anext(client.accepted_challenges())
