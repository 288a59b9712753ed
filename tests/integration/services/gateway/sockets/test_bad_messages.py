import json

import pytest
from websockets.exceptions import ConnectionClosed


def _commit(**fields):
    return json.dumps({"type": "commit", "id": "x", "from": "e2", "to": "e4", **fields})


BAD_MESSAGES = {
    "malformed": ("{", "bad_message", None),
    "not an object": ("[1]", "bad_message", None),
    "deeply nested": ("[" * 4000, "bad_message", None),
    "binary": (_commit().encode(), "bad_message", None),
    "oversized": (_commit(pad="x" * 100_000), "frame_too_large", None),
    "unknown type": (_commit(type="castle"), "bad_message", "x"),
    "impossible square": (_commit(to="e9"), "bad_message", "x"),
    "impossible promotion": (_commit(promotion="k"), "bad_message", "x"),
    "no id": (_commit(id=None), "bad_message", None),
    "lone surrogate": (_commit(id="\ud800"), "bad_message", None),
    "second hello": ('{"type": "hello"}', "bad_message", None),
}


@pytest.mark.parametrize(("message", "code", "ack"), BAD_MESSAGES.values(), ids=BAD_MESSAGES)
async def test_a_bad_message_is_refused_and_the_game_goes_on(site, message, code, ack):
    match = await site.match()
    await match.white.connection.send(message)
    error = await match.white.receive()
    assert (error["type"], error["code"], error["ack"]) == ("error", code, ack)

    await match.play("d2d4")
    assert len(match.black.frames) == 2


@pytest.mark.parametrize("command_id", ["", "a b\r\nNats-Msg-Id: 1", "game.>", "create", "♞" * 128])
async def test_any_text_will_do_as_an_id(site, command_id):
    match = await site.match()
    assert (await match.white.commit("e2e4", id=command_id))["view"]["ply"] == 1


async def test_a_huge_frame_closes_only_its_own_socket(site):
    match = await site.match()
    with pytest.raises(ConnectionClosed):  # noqa: PT012
        await match.black.connection.send("x" * 2_000_000)
        await match.black.receive()
    assert (await match.white.commit("e2e4"))["view"]["ply"] == 1


async def test_hello_comes_first(site):
    match = await site.match()
    socket = await site.connect(match.id)
    assert (await socket.command("resign"))["code"] == "hello_first"
    await socket.send(type="ping")
    assert await socket.receive() == {"type": "pong"}


async def test_a_strangers_token_only_watches(site):
    match = await site.match()
    for token in ((await site.guest()).token, "made-up", "\x00"):
        stranger = await site.hello(match.id, token)
        assert stranger.state["you"] is None
        assert (await stranger.command("resign"))["code"] == "not_a_player"


@pytest.mark.parametrize("game_id", ["a" * 24, "*", "%3E", "x.y"])
async def test_there_is_no_such_game(site, game_id):
    socket = await site.connect(game_id)
    await socket.send(type="hello")
    assert (await socket.receive())["code"] == "not_found"
    await socket.connection.wait_closed()
    assert socket.connection.close_code == 4404


async def test_after_two_hundred_attempts_only_a_legal_move_is_taken(site):
    match = await site.match()
    answers = [await match.white.commit("e4e5") for _ in range(201)]
    assert [answer.get("code") for answer in answers] == [None] * 200 + ["too_many_attempts"]
    await match.play("e2e4")
    assert len(match.black.heard) == 201
