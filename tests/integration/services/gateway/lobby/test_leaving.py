"""What a player had on offer goes when they do."""

from testkit.client import FOOLS_MATE, PASSWORD, eventually

OPTIONS = {"mode": "blind", "clock": {"initial": 777}}


async def test_nobody_is_paired_with_a_host_who_has_just_left(site):
    host, other = await site.guest(), await site.guest()
    game_id = (await host.post("/pairings", **OPTIONS)).json()["id"]
    socket = await host.sit(game_id)

    async def is_listed():
        return game_id in (await site.http.get("/lobby")).text

    async def is_gone():
        return not await is_listed()

    await eventually(is_listed)
    await socket.connection.close()
    await eventually(is_gone)
    assert (await host.post("/pairings", **OPTIONS)).json()["id"] == game_id
    assert (await other.post("/pairings", **OPTIONS)).json()["id"] != game_id


async def test_a_rematch_offer_goes_with_its_makers_last_socket(site):
    match = await site.match()
    await match.play(*FOOLS_MATE)
    second_tab = await match.guests[0].sit(match.id)
    await match.white.command("offer_rematch")
    await match.white.connection.close()
    assert (await second_tab.command("offer_rematch"))["code"] == "already_offered"

    await match.black.until(lambda frame: frame["rematch"]["offeredBy"])
    await second_tab.connection.close()
    await match.black.until(lambda frame: not frame["rematch"]["offeredBy"])
    await match.guests[0].sit(match.id)
    assert (await match.black.command("offer_rematch"))["rematch"]["game"] is None


async def test_a_rematch_offer_waits_for_nobody_who_has_left(site):
    match = await site.match()
    await match.play(*FOOLS_MATE)
    await match.white.command("offer_rematch")
    await match.black.until(lambda frame: frame["rematch"]["offeredBy"])
    await match.black.connection.close()
    await match.white.until(lambda frame: not frame["rematch"]["offeredBy"])
    assert (await match.white.command("offer_rematch"))["code"] == "opponent_left"


async def test_no_rematch_is_offered_to_a_deleted_player(site):
    white, black = await site.account(), await site.account()
    match = await site.match((white, black))
    await match.play(*FOOLS_MATE)
    await white.request("DELETE", "/me", json={"password": PASSWORD})
    assert (await match.black.command("offer_rematch"))["code"] == "no_rematch"
