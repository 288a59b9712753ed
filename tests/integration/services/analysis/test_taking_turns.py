import asyncio

import chess
import pytest

from halfboard.bus.connection import connect
from halfboard.bus.queue import Queue
from halfboard.runtime.programs import find_nats, find_program
from halfboard.runtime.settings import Settings
from halfboard_cli.hosting.marks import MIGRATED
from testkit.client import FOOLS_MATE, api_client, eventually
from testkit.cluster import Replica, running_cluster
from testkit.pgn import LONG_GAME, MISSED_MATE
from testkit.restores import operate
from testkit.server import Server, free_port

ENDLESS_GAME = "Nf3 Nf6 Ng1 Ng8 " * 2750 + "*"


async def progress(guest, game):
    return (await guest.get(f"/games/{game}/analysis")).json()["done"]


async def is_pending(guest, game):
    """Asks without opening the game."""
    return (await guest.get(f"/games/{game}/pgn", analysis=True)).status_code == 409


async def test_a_long_import_holds_up_nobody_and_stops_when_deleted(tmp_path):
    with Server(tmp_path, analysis_workers=1) as server:
        async with api_client(server.url) as site:
            hog, other = await site.guest(), await site.guest()
            (alone,) = await other.import_games(LONG_GAME)
            undisturbed = await site.when_ready(f"/games/{alone}/analysis")
            (endless,) = await hog.import_games(ENDLESS_GAME)
            await eventually(lambda: progress(hog, endless))

            (short,) = await other.import_games('[Round "2"]' + LONG_GAME)
            shared = await site.when_ready(f"/games/{short}/analysis")
            assert shared.content == undisturbed.content
            assert await progress(hog, endless) < 2000

            # A player's unopened game waits for their opened one, so it shows that work stopped.
            await hog.request("DELETE", f"/games/{endless}")
            (later,) = await hog.import_games(MISSED_MATE)
            await site.when_ready(f"/games/{later}/pgn?analysis=true")


async def test_replicas_take_turns_among_players_and_run_an_earlier_releases_jobs(tmp_path):
    with running_cluster(tmp_path, analyse="opened", analysis_nodes=8_000) as cluster:
        second = Replica("analysis", tmp_path, cluster.settings, free_port())
        cluster.replicas.append(second)
        second.start()
        async with api_client(cluster.all("gateway")[0].url) as site:
            hog, other = await site.guest(), await site.guest()
            many = await hog.import_games("".join(f'[Round "{n}"]{LONG_GAME}' for n in range(60)))
            opened, unopened, queued = await other.import_games(
                "".join(f'[Round "{n}"]\n{MISSED_MATE}\n' for n in range(3))
            )
            async with connect(Settings(nats_url=cluster.nats.url), "test") as bus:
                await Queue("analyse_viewed").declare(bus)
                await Queue("analyse_viewed").put(bus, queued)
                await bus.delete_stream(MIGRATED.name)
            await asyncio.to_thread(operate, "migrate", **cluster.settings)
            await site.when_ready(f"/games/{queued}/pgn?analysis=true")
            assert await is_pending(other, unopened)

            await asyncio.gather(*(hog.get(f"/games/{game}/analysis") for game in many))
            await site.when_ready(f"/games/{opened}/analysis")
            assert sum([await is_pending(hog, game) for game in many]) > 30


@pytest.mark.parametrize("lacking", ["stockfish", "workers"])
async def test_the_api_says_when_no_engine_runs(tmp_path, lacking):
    settings = {"program_path": tmp_path} if lacking == "stockfish" else {"analysis_workers": 0}
    with pytest.MonkeyPatch.context() as patch:
        if lacking == "stockfish":
            patch.setenv("PATH", only_nats_in(tmp_path))
        with Server(tmp_path, **settings) as server:
            async with api_client(server.url) as site:
                match = await site.match()
                await match.play(*FOOLS_MATE)
                await site.record(match.id)
                for route in ("analysis", "fair"):
                    answer = await site.http.get(f"/games/{match.id}/{route}")
                    assert (answer.status_code, answer.json()) == (
                        202,
                        {"status": "pending", "done": 0, "total": 0, "available": False},
                    )
                answer = await match.guests[0].post("/evaluations", startFen=chess.STARTING_FEN)
                assert ("No engine" in answer.text) == (lacking == "stockfish")


def only_nats_in(directory):
    """Return a PATH that has what `serve` needs, but no Stockfish."""
    (directory / "nats-server").symlink_to(find_nats())
    for name in ("sh", "nice"):
        (directory / name).symlink_to(find_program(name))
    return str(directory)
