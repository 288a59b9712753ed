import json

import chess
import pytest

from testkit.client import FOOLS_MATE, api_client, eventually
from testkit.pgn import LONG_GAME
from testkit.server import Server


@pytest.mark.parametrize("route", ["analysis", "calls", "notes", "pgn?analysis=true"])
async def test_nothing_is_told_of_a_live_game(site, route):
    match = await site.match()
    await match.white.commit("e2e5")
    response = await match.guests[1].request("GET", f"/games/{match.id}/{route}")
    assert (response.status_code, response.json()["code"]) == (409, "not_archived")


async def test_the_calls_are_those_that_were_heard_with_their_squares(site):
    match = await site.match(clock={"initial": 60, "increment": 0})
    await match.white.commit("e2d3")
    await match.play("e2e4", "d7d5", "e4d5")
    await match.white.command("resign")

    calls = (await site.when_ready(f"/games/{match.id}/calls")).json()["calls"]
    heard = [said for frame in match.white.frames for said in frame["announcements"]]
    assert [(c["ply"], c["by"], c["text"]) for c in calls] == [
        (said["ply"], said["by"], said["text"]) for said in heard
    ]
    assert (calls[0]["from"], calls[0]["to"]) == ("e2", "d3")
    assert (
        "{ [%clk 0:01:00] [%call white_moved] }"
        in (await site.http.get(f"/games/{match.id}/pgn")).text
    )


async def test_a_game_just_played_overtakes_a_large_import(own_site):
    importer = await own_site.guest()
    imported = await importer.import_games("".join(f'[Round "{n}"]{LONG_GAME}' for n in range(300)))
    match = await own_site.match()
    await match.play(*FOOLS_MATE)

    artifact = (await own_site.when_ready(f"/games/{match.id}/analysis")).json()
    assert [ply["move"] for ply in artifact["plies"]] == list(FOOLS_MATE)
    assert (await importer.get(f"/games/{imported[-1]}/analysis")).status_code == 202
    await own_site.when_ready(f"/games/{imported[-1]}/analysis")
    assert (await importer.get(f"/games/{imported[-2]}/analysis")).status_code == 202


async def test_a_kill_in_mid_game_loses_and_doubles_nothing(tmp_path):
    with Server(tmp_path, analysis_nodes=20_000) as server:
        async with api_client(server.url) as site:
            guest = await site.guest()
            (game,) = await guest.import_games(LONG_GAME)

            async def is_under_way():
                return (await guest.get(f"/games/{game}/analysis")).json()["done"]

            await eventually(is_under_way)
            server.kill()
            server.start()
            resumed = await site.when_ready(f"/games/{game}/analysis")
            (twin,) = await guest.import_games('[Round "2"]' + LONG_GAME)
            undisturbed = await site.when_ready(f"/games/{twin}/analysis")
    assert resumed.content == undisturbed.content
    assert [ply["ply"] for ply in json.loads(resumed.content)["plies"]] == list(range(1, 49))


async def test_a_position_off_the_line_is_evaluated(site):
    guest = await site.guest()

    async def evaluated(*moves):
        return (await guest.post("/evaluations", startFen=chess.STARTING_FEN, moves=moves)).json()

    assert {"mate": -1, "cp": None, "best": "d8h4"}.items() <= (
        await evaluated(*FOOLS_MATE[:3])
    ).items()
    assert (await evaluated("0000", "e7e5", "f2f3", "0000", "g2g4"))["best"] == "d8h4"
    assert {"mate": 0, "best": None, "pv": []}.items() <= (await evaluated(*FOOLS_MATE)).items()


@pytest.mark.parametrize(
    "position",
    [
        {"startFen": "8/8/8/8/8/8/8/8 w - - 0 1"},
        {"startFen": f"{chess.STARTING_FEN}\nquit"},
        {"startFen": chess.STARTING_FEN, "moves": ["e2e4\nquit"]},
        {"startFen": chess.STARTING_FEN, "moves": [*FOOLS_MATE, "0000"]},
        {"startFen": chess.STARTING_FEN, "moves": ["0000"] * 1001},
    ],
)
async def test_an_impossible_position_never_reaches_the_engine(site, position):
    assert (await (await site.guest()).post("/evaluations", **position)).status_code == 422
