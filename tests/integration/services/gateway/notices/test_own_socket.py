import asyncio
from contextlib import aclosing

import pytest
from websockets.exceptions import ConnectionClosed

from halfboard.client import Client


@pytest.fixture
def site(either_site):
    return either_site


async def test_both_players_follow_a_game_from_the_challenge_to_the_end(site):
    white, black = await site.account(), await site.account()
    whites, blacks, second_tab = await white.listen(), await black.listen(), await black.listen()
    match = await site.match((white, black), invite=black.username)
    for text in ("g1", "g1g3"):
        await match.white.commit(text)
    await match.play("g1h3", "e7e5")
    await match.white.command("resign")

    def about(*kinds):
        return [(kind, match.id) for kind in kinds]

    assert await whites.notices(4) == about("game_started", "your_turn", "your_turn", "game_ended")
    for socket in (blacks, second_tab):
        assert await socket.notices(4) == about(
            "challenge", "game_started", "your_turn", "game_ended"
        )
    opponent = {"name": white.username, "username": white.username}
    assert blacks.frames[-1].items() >= {"you": "b", "ply": 2, "result": "0-1"}.items()
    assert all(each["opponent"].items() >= opponent.items() for each in blacks.frames[1:])


async def test_a_pairing_by_correspondence_is_announced_and_its_organiser_sees_all(site):
    organiser, *players = [await site.account() for _ in range(3)]
    terms = {"name": "Post", "format": "arena", "mode": "blind", "clock": {"perMove": 86_400}}
    tournament = (await organiser.post("/tournaments", **terms, watch="all")).json()["id"]
    socket = await players[0].listen()
    for player in players:
        await player.post(f"/tournaments/{tournament}/join")
    await organiser.post(f"/tournaments/{tournament}/start")

    notice = await socket.receive()
    assert (notice["type"], notice["tournament"]) == ("game_started", tournament)
    frame = (await organiser.sit(notice["game"])).state
    assert (frame["seesAll"], frame["truth"]["moves"]) == (True, [])
    assert min(frame["tournament"]["firstMoveIn"], frame["clock"]["w"]) > 86_000
    assert (await site.hello(notice["game"])).state["truth"] is None


async def test_the_inbox_tells_how_things_stand(site):
    player, other = await site.account(), await site.account()
    match = await site.match((player, other))
    incoming, outgoing = [
        await host.create(invite=invited.username)
        for host, invited in ((other, player), (player, other))
    ]
    socket = await player.listen()
    await socket.send(type="inbox")
    while (inbox := await socket.receive())["type"] != "inbox":
        pass
    ids = {part: {row["id"] for row in inbox[part]} for part in ("incoming", "outgoing", "games")}
    assert ids == {"incoming": {incoming}, "outgoing": {outgoing}, "games": {match.id, outgoing}}


async def test_it_needs_a_token_takes_no_commands_and_closes_on_signing_out(site):
    stranger = await site.open_socket("/me/ws")
    await stranger.send(type="hello", token="unknown")
    assert (await stranger.receive())["code"] == "unauthorized"

    player = await site.account()
    socket = await player.listen()
    assert (await socket.command("resign"))["code"] == "bad_message"
    await player.request("DELETE", "/sessions/current")
    assert (await socket.receive())["code"] == "unauthorized"
    with pytest.raises(ConnectionClosed, match="4401"):
        await socket.receive()


async def test_a_program_answers_challenges_through_the_client(site):
    host, own = await site.account(), await site.account()
    async with (
        asyncio.timeout(30),
        Client(site.url, host.token) as challenger,
        Client(site.url, own.token) as client,
        aclosing(client.notices()) as notices,
    ):
        assert await anext(notices) is None
        game = await challenger.create(invite=own.username, per_move=3600, watch="all")
        assert (await anext(notices)).game == game
        (row,) = (await client.challenges()).incoming
        assert (row.clock.per_move, row.watch) == (3600, "all")
        await client.decline(game)
        assert (await anext(notices)).declined

        await client.block(host.username)
        await client.unblock(host.username)
        await client.join(await challenger.create(invite=own.username))
        assert [each.status for each in await client.playing()] == ["active"]
