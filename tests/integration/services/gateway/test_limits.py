import asyncio

import pytest

from halfboard_gateway.core.sockets.outbox import MAX_WAITING_FRAMES, FellBehind, Outbox
from testkit.client import api_client
from testkit.server import Server


@pytest.fixture
async def guarded_site(tmp_path):
    with Server(tmp_path, rate_limits=True) as server:
        async with api_client(server.url) as site:
            yield site


async def test_a_flood_is_refused_message_by_message_while_others_play(guarded_site):
    flooded, quiet = await guarded_site.match(), await guarded_site.match()
    for n in range(800):
        await flooded.black.send(type="accept_draw", id=str(n))
    await quiet.play("e2e4", "e7e5")
    answers = [await flooded.black.receive() for _ in range(800)]

    assert [answer["ack"] for answer in answers] == list(map(str, range(800)))
    assert {answer["code"] for answer in answers} == {"no_offer", "rate_limited"}
    await flooded.play("e2e4")


async def test_guests_and_games_are_rationed(guarded_site):
    guest = await guarded_site.guest()
    games = [await guest.post("/games", mode="blind") for _ in range(70)]
    guests = [await guarded_site.http.post("/guests") for _ in range(140)]

    assert {answer.status_code for answer in games[:60] + guests[:119]} == {201}
    for answers in (games, guests):
        assert "rate_limited" in {answer.json().get("code") for answer in answers}


async def test_a_reader_that_falls_behind_is_given_up():
    class StalledSocket:
        async def send_text(self, _):
            await asyncio.Event().wait()

    outbox = Outbox(StalledSocket())
    delivery = asyncio.create_task(outbox.deliver())
    await asyncio.sleep(0)
    for _ in range(MAX_WAITING_FRAMES + 2):
        outbox.put("{}")
    with pytest.raises(FellBehind):
        await delivery
