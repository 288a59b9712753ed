import pytest

from testkit.client import api_client, eventually
from testkit.server import Server


@pytest.fixture(scope="module")
def impatient_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("impatient"), abandon_after=3) as running:
        yield running


async def test_a_flag_falls_with_nobody_asking(site):
    match = await site.match(clock={"initial": 1, "increment": 0})
    await match.play("e2e4", "e7e5")
    end = await match.black.until_over()
    assert (end["result"], end["reason"], end["clock"]["w"]) == ("0-1", "timeout", 0)
    assert (await site.record(match.id))["reason"] == "timeout"


async def test_who_stays_away_loses(impatient_server):
    async with api_client(impatient_server.url) as site:
        match = await site.match()
        await match.play("e2e4", "e7e5")
        await match.black.connection.close()

        assert list((await match.white.until(lambda frame: frame["away"]))["away"]) == ["b"]
        assert (await match.white.until_over())["result"] == "1-0"
        assert match.white.heard[-1] == "black_abandoned"


async def test_who_comes_back_plays_on(impatient_server):
    async with api_client(impatient_server.url) as site:
        match = await site.match()
        await match.play("e2e4", "e7e5")
        await match.black.connection.close()
        await match.white.until(lambda frame: frame["away"])

        await match.guests[1].sit(match.id)
        assert (await match.white.until(lambda frame: not frame["away"]))["status"] == "active"


@pytest.mark.parametrize("clock", [None, {"perMove": 86_400}], ids=["untimed", "correspondence"])
async def test_a_bot_that_has_left_a_slow_game_comes_back_with_its_opponent(tmp_path, clock):
    with Server(tmp_path, abandon_after=2) as server:
        async with api_client(server.url) as site:
            guest = await site.guest()
            game_id = await guest.create(opponent="casual", clock=clock)
            socket = await guest.sit(game_id)
            await socket.commit("g1f3")
            await socket.until_ply(2)
            await socket.connection.close()

            async def has_no_sockets():
                return "halfboard_sockets 0.0" in (await site.http.get(f"{site.url}/metrics")).text

            await eventually(has_no_sockets)
            socket = await guest.sit(game_id)
            assert socket.state["away"]["w"] > 13 * 24 * 3600
            await socket.commit("f3g1")
            assert (await socket.until_ply(4))["status"] == "active"
