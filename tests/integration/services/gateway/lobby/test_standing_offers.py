from halfboard_gateway.lobby.quotas import MAX_STANDING_OFFERS
from testkit.client import eventually

TERMS = {"mode": "blind", "clock": {"perMove": 98_765}}


async def test_an_accounts_offer_of_correspondence_waits_in_the_lobby_without_its_host(site):
    host, guest, taker = await site.account(), await site.guest(), await site.guest()
    guests = await guest.create(**TERMS, public=True)
    game = await host.create(**TERMS, public=True)
    await (await host.sit(game)).connection.close()

    async def listed():
        return {row["id"] for row in (await site.http.get("/lobby")).json()["challenges"]}

    async def has_only(wanted):
        return await listed() & {game, guests} == wanted

    await eventually(lambda: has_only({game}))
    assert (await taker.post("/pairings", **TERMS)).json()["id"] == game
    await eventually(lambda: has_only(set()))


async def test_an_account_has_only_so_many(site):
    host = await site.account()
    games = [await host.create(**TERMS, public=True) for _ in range(MAX_STANDING_OFFERS)]
    refused = await host.post("/games", **TERMS, public=True)
    assert refused.json()["code"] == "too_many_challenges"
    await (await host.sit(games.pop())).command("abort")
    for game in (*games, await host.create(**TERMS, public=True)):
        await (await host.sit(game)).command("abort")


async def test_the_lobby_marks_ones_own_challenges_and_hides_those_across_a_block(site):
    blocker, blocked, other = [await site.account() for _ in range(3)]
    standing = await blocker.create(**TERMS, public=True)
    attended = await blocked.create(public=True)
    socket = await blocked.sit(attended)
    await blocker.request("PUT", f"/me/blocks/{blocked.username}")

    async def seen_by(player):
        lobby = (await player.get("/lobby")).json()
        return {row["id"] for row in lobby["challenges"]} & {standing, attended}, lobby.get("own")

    async def are_both_listed():
        return (await seen_by(other))[0] == {standing, attended}

    await eventually(are_both_listed)
    assert await seen_by(blocker) == ({standing}, [standing])
    assert await seen_by(blocked) == ({attended}, [attended])
    for host in (socket, await blocker.sit(standing)):
        await host.command("abort")
