import pytest


@pytest.fixture
def site(either_site):
    return either_site


async def test_spectators_see_all_where_the_terms_say_so(site):
    match = await site.match(watch="all", rules="wild16")
    spectator = await site.hello(match.id)
    await match.play("e2e4", "e7e5")
    await match.white.commit("e4e5")
    frame = await spectator.until(lambda frame: frame["failedTries"])
    assert (frame["truth"]["moves"], frame["failedTries"]) == (["e2e4", "e7e5"], ["e4e5"])
    assert (await site.http.get(f"/games/{match.id}")).json()["truth"] == frame["truth"]
    assert (await spectator.command("resign"))["code"] == "not_a_player"
    assert all(each["truth"] is None for each in match.white.frames + match.black.frames)


async def test_a_spectator_who_takes_the_seat_stops_seeing_all(site):
    host, guest = await site.guest(), await site.guest()
    game = await host.create(watch="all")
    early = await guest.sit(game)
    await guest.post(f"/games/{game}/join")
    await (await host.sit(game)).commit("e2e4")
    await early.until_ply(1)
    assert all(each["truth"] is None for each in early.frames)


async def test_a_rated_game_cannot_be_watched_so(site):
    answer = await (await site.account()).post("/games", mode="blind", rated=True, watch="all")
    assert (answer.status_code, "unrated" in answer.text) == (422, True)
