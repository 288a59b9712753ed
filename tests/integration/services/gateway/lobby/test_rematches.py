from testkit.client import eventually


async def resigned(site, **options):
    players = await site.account(), await site.account()
    match = await site.match(players, **options)
    await match.play("e2e4", "e7e5")
    await match.white.command("resign")
    return match, *players


async def test_a_blocked_player_cannot_offer_a_rematch_but_can_accept_one(site):
    match, white, black = await resigned(site, mode="vanilla")
    await white.request("PUT", f"/me/blocks/{black.username}")
    assert (await match.black.command("offer_rematch"))["code"] == "blocked"
    assert (await white.get(f"/games/{match.id}")).json()["rematch"]["offeredBy"] is None
    await match.white.command("offer_rematch")
    assert (await match.black.command("offer_rematch"))["rematch"]["game"]


async def test_an_offer_by_correspondence_becomes_a_challenge_when_its_page_closes(site):
    terms = {"mode": "fog", "clock": {"perMove": 86_400}, "rated": True}
    match, white, black = await resigned(site, **terms)
    await match.white.command("offer_rematch")
    await match.white.connection.close()

    async def incoming():
        return (await black.get("/me/challenges")).json()["incoming"]

    (challenge,) = await eventually(incoming)
    assert (challenge["mode"], challenge["rated"]) == ("fog", True)
    assert challenge["clock"]["perMove"] == 86_400
    assert challenge["seats"]["b"]["username"] == white.username
    assert (await black.post(f"/games/{challenge['id']}/join")).json()["you"] == "w"
