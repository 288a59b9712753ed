from testkit.client import eventually
from testkit.tournaments import created


async def test_a_tournaments_socket_tells_of_each_change(site):
    players = [await site.account() for _ in "wb"]
    path = await created(players[0], players[:1])
    own, onlooker = [await site.open_socket(f"{path}/ws?lastGames={it}") for it in (5, 0)]
    await own.send(type="hello", token=players[0].token)
    await onlooker.send(type="hello")
    assert await own.receive() == {
        "type": "tournament",
        "details": (await site.http.get(path)).json(),
        "me": {"status": "waiting", "joined": True, "game": None},
    }
    await players[1].post(f"{path}/join")
    await players[0].post(f"{path}/start")

    async def has_game():
        return (await own.receive())["me"]["game"]

    assert await eventually(has_game) == own.frames[-1]["details"]["games"][0]["id"]
    while (frame := await onlooker.receive())["details"]["status"] != "active":
        pass
    assert (frame["me"], frame["details"]["games"]) == (None, [])

    lost = await site.open_socket(f"/tournaments/{'a' * 24}/ws")
    await lost.send(type="hello")
    assert (await lost.receive())["code"] == "not_found"
