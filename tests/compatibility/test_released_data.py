"""Today's code opens what each release stored, through the command, HTTP and the WebSocket."""

import json
import time

import pytest
from websockets.asyncio.client import connect

from testkit.client import api_client, eventually
from testkit.releases.recordings import RELEASES, changed_answers, differences, simulated_board

INVITATION_SECONDS = 24 * 60 * 60

pytestmark = pytest.mark.parametrize("release", RELEASES, ids=str)


async def test_a_site_answers_as_it_did_and_its_games_go_on(release, upgraded):
    recording = release.read("site.json")
    with upgraded:
        async with api_client(upgraded.url) as site:
            assert await changed_answers(site, recording) == []
            await check_what_is_rated_and_found(site, recording)
            await check_passwords(site, recording)
            await finish_the_live_game(site, recording)
            await play_on_against_the_bot(site, recording)
            await check_the_invitation(site, recording)


async def check_what_is_rated_and_found(site, recording):
    headers = {"Authorization": f"Bearer {recording['tokens']['white']}"}
    found = (await site.http.get("/games?name=BLÄCK", headers=headers)).json()["games"]
    rated = {game for name, game in recording["games"].items() if name.startswith("rated")}
    assert {row["id"] for row in found if row["rated"]} == rated
    assert recording["games"]["import"] in {row["id"] for row in found}


async def check_passwords(site, recording):
    assert await site.sign_in("white", recording["password"])
    assert not await site.sign_in("white", "another password")
    assert not await site.sign_in("leaver", recording["password"])


async def finish_the_live_game(site, recording):
    async def rated_games():
        return (await site.http.get("/players/white")).json()["ratings"]["blind"]["games"]

    game, rated_before = recording["games"]["live"], await rated_games()
    white, black = [await site.hello(game, recording["tokens"][who]) for who in ("white", "black")]
    assert (await white.commit("g1f3"))["code"] == "must_move_touched"
    assert (await white.commit("d5d6"))["clock"]["running"] == "b"
    await black.commit("d8d6")
    await white.command("resign")

    record = await site.record(game)
    assert record["moves"] == ["e2e4", "d7d5", "e4d5", "g8f6", "d5d6", "d8d6"]
    assert (record["result"], record["reason"]) == ("0-1", "resignation")
    assert await rated_games() == rated_before + 1


async def play_on_against_the_bot(site, recording):
    guest = await site.hello(recording["games"]["against a bot"], recording["tokens"]["guest"])
    await guest.commit("g1f3")
    await guest.until_ply(4)


async def check_the_invitation(site, recording):
    """Unlike a clock, an invitation runs out while the server is down."""
    game = recording["games"]["waiting"]
    host = await site.hello(game, recording["tokens"]["host"])
    assert (host.state["you"], host.state["seats"]["w"]["name"]) == ("w", "host")
    age = time.time() - recording["recordedAt"]
    if age > INVITATION_SECONDS:
        assert (await host.until_over())["status"] == "aborted"
    elif age < INVITATION_SECONDS - 600:  # it was made a little before the recording ended
        await (await site.guest()).post(f"/games/{game}/join")
        await host.until(lambda frame: frame["status"] == "active")


async def test_a_board_keeps_its_games_notes_and_pieces(release, tmp_path):
    recording = release.read("board.json")
    release.unpack("board.tar.xz", tmp_path)
    with simulated_board(tmp_path) as url:
        async with api_client(url) as screen:
            assert await changed_answers(screen, recording) == []
            assert (await screen.http.post("/guests", json={})).json()["name"] == "owner"
            async with connect(f"ws{url[4:]}/api/v1/machine/ws", proxy=None) as socket:
                machine = json.loads(await socket.recv())
            assert list(differences(recording["discs"], machine["discs"])) == []
            assert (machine["game"]["id"], machine["notices"]) == (recording["games"]["live"], [])

            async def is_ready():
                return (await screen.http.get("/machine")).json()["status"]["state"] == "ready"

            await eventually(is_ready)
            player = await screen.hello(recording["games"]["live"])
            await player.commit("g1f3")
            await player.until_ply(4)
