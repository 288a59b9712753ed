"""Costs that must not grow with age: reading a long finished game, and the size of the log.

python -m bench.age get|retention
"""

import asyncio
import itertools
import sys
import tempfile
import time
from pathlib import Path

import httpx

from halfboard_cli.bench.load import PlayerPair, random_script
from halfboard_cli.bench.measures import cpu_once_idle
from halfboard_cli.bench.servers import own_server
from halfboard_cli.hosting.process import run_load
from testkit.client import api_client

TRIES, TRIES_A_TURN = 2000, 100
MOVES = [f"{file}{ranks[0]}{file}{ranks[1]}" for file in "abcdefgh" for ranks in ("23", "76")]
MOVES += ["g1e2", "g8e7", "b1d2", "b8d7"]
GETS = 500
RETENTION_SECONDS, PLAY_SECONDS, GAMES_A_SECOND = 20, 180, 4


async def get() -> None:
    """Nothing caches a finished game, so every request does all the work."""
    async with own_server() as server, api_client(server.url) as site:
        games = {}
        for tries in (0, TRIES):
            match = await site.match()
            for ply, move in enumerate(MOVES):
                for _ in range(TRIES_A_TURN if tries else 0):
                    await (match.black if ply % 2 else match.white).commit("e4e5")
                await match.play(move)
            await match.white.command("resign")
            await site.record(match.id)
            for socket in (match.white, match.black):
                await socket.connection.close()
            games[tries] = match.id

        spent = dict.fromkeys(games, 0.0)
        for _, (tries, game) in itertools.product(range(2), games.items()):
            before = await cpu_once_idle(server)
            for _ in range(GETS // 2):
                frame = (await site.http.get(f"/games/{game}")).json()
            assert len(frame["announcements"]) > tries
            spent[tries] += server.cpu_seconds() - before
        plain, long = (1000 * seconds / GETS for seconds in spent.values())
        print(
            f"{plain:.2f} ms with no tries, {long:.2f} ms with {TRIES:,}: {long / plain:.1f} times"
        )


def log_bytes(directory: str) -> int:
    files = Path(directory).glob("nats/jetstream/*/streams/GAMES_*/msgs/*")
    return sum(file.stat().st_size for file in files)


async def retention() -> None:
    script = random_script(1)
    with tempfile.TemporaryDirectory() as directory:
        async with (
            own_server(directory, log_retention_days=RETENTION_SECONDS / 86_400) as server,
            httpx.AsyncClient(trust_env=False, timeout=60) as http,
        ):
            players = PlayerPair(server.url, http)
            await players.register()
            began = time.monotonic()
            for number in range(1, PLAY_SECONDS * GAMES_A_SECOND + 1):
                game = await players.open_game(script)
                while not game.is_played_out:
                    await game.move()
                await game.end()
                await asyncio.sleep(began + number / GAMES_A_SECOND - time.monotonic())
                if number % (RETENTION_SECONDS * GAMES_A_SECOND) == 0:
                    size = log_bytes(directory)
                    print(
                        f"After {number} games the log's files take {size / 2**20:.1f} MiB",
                        flush=True,
                    )


if __name__ == "__main__":
    run_load({"get": get, "retention": retention}[sys.argv[1]]())
