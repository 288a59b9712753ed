import asyncio
from collections import Counter

from halfboard_gateway.studies.writer import MAX_STUDIES_A_PLAYER
from testkit.client import eventually
from testkit.studies import OPENING, StudyLink, listed, next_frame


async def test_a_challenge_shows_everywhere_while_its_host_waits(sites):
    async def lobby_has(part):
        lobby = (await sites[1].http.get("/lobby")).json()
        return [name for name, games in lobby.items() if game in [g["id"] for g in games]] == part

    host, guest = await sites[0].guest(), await sites[1].guest()
    game, private = await host.create(public=True), await host.create()
    await host.sit(private)
    socket = await host.sit(game)
    await eventually(lambda: lobby_has(["challenges"]))
    assert private not in (await sites[1].http.get("/lobby")).text
    await socket.connection.close()
    await eventually(lambda: lobby_has([]))

    socket = await host.sit(game)
    await eventually(lambda: lobby_has(["challenges"]))
    assert (await guest.post("/pairings", mode="blind")).json() == {"id": game, "you": "b"}
    await socket.until(lambda frame: frame["status"] == "active")
    await eventually(lambda: lobby_has(["live"]))
    await socket.command("abort")


async def test_a_rematch_is_offered_to_an_opponent_at_another_gateway(sites):
    match = await sites[0].match((await sites[0].guest(), await sites[1].guest()))
    await match.play("e2e4", "e7e5")
    await match.white.command("resign")
    assert (await match.white.command("offer_rematch"))["rematch"]["offeredBy"] == "w"
    assert (await match.black.command("offer_rematch"))["rematch"]["game"]


async def test_of_many_who_seek_at_once_each_finds_one_opponent(sites):
    guests = [await sites[n % 2].guest() for n in range(12)]
    answers = await asyncio.gather(
        *(
            guest.post("/pairings", mode="blind", clock={"initial": 61 + n % 3})
            for n, guest in enumerate(guests)
        )
    )
    places = [answer.json() for answer in answers]
    assert list(Counter(place["id"] for place in places).values()) == [2] * 6
    for n, (guest, place) in enumerate(zip(guests, places, strict=True)):
        state = (await guest.get(f"/games/{place['id']}")).json()
        assert (state["status"], state["clock"]["initial"]) == ("active", 61 + n % 3)


async def test_signing_out_closes_the_tokens_sockets_on_every_gateway(sites):
    guest = await sites[0].guest()
    socket = await sites[1].hello(await guest.create(), guest.token)
    await guest.request("DELETE", "/sessions/current")
    assert (await socket.receive())["code"] == "unauthorized"
    guest.site = sites[1]
    assert (await guest.get("/me")).status_code == 401


async def test_the_bot_and_the_analysis_work_from_processes_of_their_own(sites):
    guest = await sites[1].guest()
    game = await guest.create(opponent="casual", color="b")
    socket = await guest.sit(game)
    await socket.until_ply(1)
    await socket.command("resign")
    assert len((await sites[0].when_ready(f"/games/{game}/analysis")).json()["plies"]) == 1


async def test_a_player_hears_of_a_challenge_on_any_gateway(sites):
    host, invited = await sites[0].guest(), await sites[1].account()
    sockets = [await invited.listen()]
    keys = [(await invited.get("/me/push")).json()["key"]]
    invited.site = sites[0]
    sockets.append(await invited.listen())
    assert keys == [(await invited.get("/me/push")).json()["key"]]
    game = await host.create(invite=invited.username)
    await invited.post(f"/games/{game}/decline", block=True)
    for socket in sockets:
        assert await socket.notices(2) == [("challenge", game), ("game_ended", game)]
    assert len((await invited.get("/me/blocks")).json()["blocked"]) == 1


async def test_a_study_is_one_tree_with_one_company_on_every_gateway(sites):
    guests = [await site.guest() for site in sites]
    study = await StudyLink.create(guests[0], pgn="1. e4 *")
    first = await study.visit(guests[0])
    await first.send(type="go", path=["e2e4"])
    await next_frame(first, "place")
    second = await study.visit(guests[1])
    assert (await next_frame(second, "place"))["path"] == ["e2e4"]
    await next_frame(first, "people", lambda frame: len(frame["people"]) == 2)

    async def push_pawns(socket, rank):
        for file in "abcdefgh":
            await socket.command("add_move", path=["e2e4"], move=f"{file}7{file}{rank}")
        while len(edits := [it["edit"] for it in socket.frames if it["type"] == "edit"]) < 16:
            await socket.receive()
        return edits

    one, other = await asyncio.gather(push_pawns(first, 6), push_pawns(second, 5))
    assert one == other
    assert await study.movetext(sites[0]) == await study.movetext(sites[1])
    await second.connection.close()
    await next_frame(first, "people", lambda frame: not frame["people"][-1]["present"])


async def test_studies_made_at_once_fill_a_players_list_and_no_more(sites):
    guest = await sites[0].guest()
    for _ in range(MAX_STUDIES_A_PLAYER - 5):
        await StudyLink.create(guest)
    sent = {"json": {"pgn": OPENING}, "headers": {"Authorization": f"Bearer {guest.token}"}}
    answers = await asyncio.gather(*(sites[n % 2].http.post("/studies", **sent) for n in range(30)))
    codes = Counter(answer.json().get("code") for answer in answers)
    assert codes == {None: 5, "too_many_studies": 25}
    mine = await listed(guest)
    assert len(mine) == MAX_STUDIES_A_PLAYER
    await guest.request("DELETE", f"/studies/{mine[0]}")
    await StudyLink.create(guest)
