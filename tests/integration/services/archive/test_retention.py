import json

from testkit.client import FOOLS_MATE, api_client, eventually
from testkit.server import Server


async def test_a_trimmed_game_looks_the_same_and_a_live_one_is_kept(tmp_path):
    with Server(tmp_path, log_retention_days=2 / 86_400) as server:
        async with api_client(server.url) as site:
            live = await site.match()
            await live.play(*FOOLS_MATE[:2])
            match = await site.match(rules="wild16", clock={"initial": 60, "increment": 1})
            for _ in range(20):
                await match.white.commit("e2d3")
            await match.play(*FOOLS_MATE)
            # The room has been open all along, so this frame comes from the log.
            replayed = (await match.guests[0].get(f"/games/{match.id}")).json()
            for socket in (match.white, match.black):
                await socket.connection.close()

            async def trimmed():
                frame = (await match.guests[0].get(f"/games/{match.id}")).json()
                return not frame["rematch"]["possible"] and frame

            frame = await eventually(trimmed)
            assert {**frame, "rematch": replayed["rematch"]} == replayed
            socket = await match.guests[1].sit(match.id)
            assert "illegal_move" not in json.dumps(socket.state)
            assert (await socket.command("offer_rematch"))["code"] == "no_rematch"
            assert len((await site.http.get(f"/games/{match.id}/calls")).json()["calls"]) > 20
            await live.reconnect()
            await live.play(*FOOLS_MATE[2:])
