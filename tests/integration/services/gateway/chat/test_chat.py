import pytest

from halfboard.client import Client
from halfboard.runtime.time import now_ms
from halfboard.storage.database import open_database
from halfboard_gateway.chat.store import KEPT_MS, ChatStore, RoomId
from halfboard_gateway.chat.tables import chat_messages
from halfboard_gateway.core.identity.store import SCHEMA
from halfboard_gateway.core.identity.tables import players
from testkit.client import FOOLS_MATE, PASSWORD, Guest
from testkit.moderators import new_moderator
from testkit.tournaments import created, next_match


async def listen(site, room, reader=None):
    socket = await site.open_socket(f"{room}/ws")
    await socket.send(type="hello", token=reader and reader.token)
    await socket.receive()
    return socket


async def next_texts(socket):
    return [message["text"] for message in (await socket.receive())["messages"]]


async def texts(reader, room):
    return [message["text"] for message in (await reader.get(room)).json()["messages"]]


async def test_players_and_spectators_talk_apart_until_the_end(site):
    match, fan, guest = await site.match(watch="all"), await site.account(), await site.guest()
    white, black = match.guests
    table, gallery = (f"/chat/{kind}/{match.id}" for kind in ("players", "spectators"))
    socket = await listen(site, table, black)
    async with Client(site.url, white.token) as client:
        await client.say("players", match.id, " <b>good</b>\n luck ")
        assert [(it.text, it.own) for it in await client.chat("players", match.id)] == [
            ("<b>good</b> luck", True)
        ]
    assert await next_texts(socket) == ["<b>good</b> luck"]

    assert (await fan.post(gallery, text="f3 loses")).status_code == 204
    refused = [
        await white.get(gallery),
        await white.post(gallery, text="hello"),
        await fan.get(table),
        await fan.post(table, text="f3 loses"),
        await guest.post(gallery, text="hello"),
    ]
    assert [it.json()["code"] for it in refused] == ["forbidden"] * 4 + ["account_needed"]
    assert (await listen(site, gallery, white)).frames[-1]["code"] == "forbidden"
    await match.play(*FOOLS_MATE)
    assert await texts(white, gallery) == ["f3 loses"]


async def test_what_an_organiser_writes_waits_for_the_games_that_they_see(site):
    organiser, *entrants = [await site.account() for _ in range(3)]
    path = await created(organiser, entrants, watch="all")
    room = path.replace("/tournaments", "/chat/tournament")
    sockets = [await listen(site, room, reader) for reader in (entrants[0], None)]
    await organiser.post(room, text="Welcome")
    assert [await next_texts(socket) for socket in sockets] == [["Welcome"]] * 2

    await organiser.post(f"{path}/start")
    match = await next_match(site, path, entrants)
    await organiser.post(room, text="Qh4 mates")
    await entrants[1].post(room, text="Hello")
    assert [await next_texts(socket) for socket in sockets] == [["Hello"]] * 2
    assert await texts(entrants[0], room) == ["Welcome", "Hello"]
    assert [it["held"] for it in (await organiser.get(room)).json()["messages"]] == [
        False,
        True,
        False,
    ]

    await match.play(*FOOLS_MATE)
    assert [await next_texts(socket) for socket in sockets] == [["Qh4 mates"]] * 2


async def test_a_message_can_be_muted_and_reported_and_a_ban_removes_it(site, server):
    match, moderator = await site.match(), Guest(site, new_moderator(server))
    (white, black), room = match.guests, f"/chat/players/{match.id}"
    await black.post(room, text="idiot")
    socket = await listen(site, room, white)
    message = socket.frames[-1]["messages"][0]["id"]

    assert (await black.post(f"{room}/{message}/mute")).status_code == 404
    await white.post(f"{room}/{message}/mute")
    assert (await socket.receive())["removed"] == [message]
    await white.post(f"{room}/{message}/report", reason="abuse")
    [mute] = (await white.get("/me/mutes")).json()["mutes"]
    await white.request("DELETE", f"/me/mutes/{mute['id']}")
    assert await next_texts(socket) == ["idiot"]

    reports = (await moderator.get("/moderation/reports")).json()["reports"]
    assert [it["quote"] for it in reports if it["player"]["id"] == black.id] == ["idiot"]
    await moderator.post("/moderation/acts", action="ban", target=black.id)
    assert (await socket.receive())["removed"] == [message]


async def test_messages_are_exported_and_deleted_with_the_account(site):
    match, fan = await site.match(), await site.account()
    room = f"/chat/spectators/{match.id}"
    await fan.post(room, text="hello")
    socket = await listen(site, room)
    assert [it["text"] for it in (await fan.get("/me/export")).json()["chat"]] == ["hello"]
    await fan.request("DELETE", "/me", json={"password": PASSWORD})
    assert (await socket.receive())["removed"] == [socket.frames[0]["messages"][0]["id"]]


@pytest.mark.parametrize("text", ["", " \n", "x" * 501, "a\x00", "\u3164"])
async def test_a_message_is_short_plain_text(site, text):
    match = await site.match()
    assert (await match.guests[0].post(f"/chat/players/{match.id}", text=text)).status_code == 422


async def test_messages_keep_their_order_and_expire(database_url):
    room = RoomId("tournament", "cup")
    async with open_database(database_url, SCHEMA) as database:
        async with database.transaction() as connection:
            await connection.execute(players.insert(), {"id": "p", "name": "P", "created_at": 0})
        store = ChatStore(database)
        for text in "abcd":
            await store.add(room, "p", text, [])
        async with database.transaction() as connection:
            old = chat_messages.update().where(chat_messages.c.text == "b")
            await connection.execute(old.values(at=now_ms() - KEPT_MS - 1))
        await store.remove_expired()
        assert [each.text for each in await store.latest(room)] == ["a", "c", "d"]
        assert await store.mutes_of({"p"}) == {}
