"""The server with many sockets, long games and crowds.

python -m bench.scale sockets|plies|crowd
"""

import asyncio
import multiprocessing
import statistics
import sys
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from multiprocessing.sharedctypes import Synchronized

import httpx

from halfboard_cli.bench.load import PlayerPair, ScriptedGame, random_script
from halfboard_cli.bench.servers import MeasuredServer, own_server
from halfboard_cli.hosting.process import run_load
from halfboard_game.supervisor import LINGER_MS

LIVE_GAMES = 5000
ROUNDS = 4
SPECTATORS = 500


@asynccontextmanager
async def players_on_own_server() -> AsyncIterator[tuple[PlayerPair, MeasuredServer]]:
    async with own_server() as server, httpx.AsyncClient(trust_env=False, timeout=60) as http:
        players = PlayerPair(server.url, http)
        await players.register()
        yield players, server


async def play(game: ScriptedGame, plies: int) -> None:
    for _ in range(plies):
        await game.move()


async def sockets() -> None:
    script = random_script(1)
    async with players_on_own_server() as (players, server), watching_pauses(server) as longest:
        for number in range(1, ROUNDS + 1):
            scripted = await asyncio.gather(*(players.open_game(script) for _ in range(LIVE_GAMES)))
            for first in range(0, LIVE_GAMES, 100):
                await asyncio.gather(*(play(game, 4) for game in scripted[first : first + 100]))
            memory = server.memory_bytes() / 2**20
            for first in range(0, LIVE_GAMES, 100):
                await asyncio.gather(*(game.end() for game in scripted[first : first + 100]))
            await asyncio.sleep(LINGER_MS / 1000 + 2)
            print(f"Round {number}: {memory:.0f} MiB, longest pause {longest():.2f} s", flush=True)


@asynccontextmanager
async def watching_pauses(server: MeasuredServer) -> AsyncIterator[Callable[[], float]]:
    """Yield a function that returns the slowest `/healthz` since it was last called.

    A process of its own asks, so that the load generator's pauses do not count.
    """
    slowest = multiprocessing.Value("d", 0.0)
    asker = multiprocessing.Process(target=ask_health, args=(server.url, slowest), daemon=True)
    asker.start()

    def take() -> float:
        taken, slowest.value = slowest.value, 0
        return taken

    try:
        yield take
    finally:
        asker.terminate()


def ask_health(url: str, slowest: Synchronized) -> None:
    with httpx.Client(trust_env=False, timeout=60) as http:
        while True:
            slowest.value = max(http.get(f"{url}/healthz").elapsed.total_seconds(), slowest.value)
            time.sleep(0.02)


async def plies() -> None:
    """Young and old games take turns, so that the machine's changes of pace hit both alike."""
    scripts = [random_script(seed, 410) for seed in range(5)]
    async with players_on_own_server() as (players, server):
        scripted, spent = {}, {10: 0.0, 400: 0.0}
        for ply in reversed(spent):
            scripted[ply] = [await players.open_game(scripts[n % 5]) for n in range(200)]
            await asyncio.gather(*(play(game, ply - 10) for game in scripted[ply]))
        for _ in range(10):
            for ply, group in scripted.items():
                before = server.cpu_seconds()
                await asyncio.gather(*(play(game, 2) for game in group))
                spent[ply] += server.cpu_seconds() - before
        for ply, seconds in spent.items():
            print(f"Around ply {ply}: {seconds / (20 * 200) * 1e6:.0f} µs of CPU a move")


async def crowd() -> None:
    async with players_on_own_server() as (players, _):
        alone, watched = [await players.open_game(random_script(1)) for _ in range(2)]
        spectators = [await players.connect_to(watched.id, None) for _ in range(SPECTATORS)]
        latencies: dict[ScriptedGame, list[float]] = {alone: [], watched: []}
        while not watched.is_played_out:
            for game, taken in latencies.items():
                await asyncio.sleep(0.1)
                sent = time.perf_counter()
                taken.append(1000 * (await game.move() - sent))
            for spectator in spectators:
                await spectator.recv()
        for name, taken in zip(("no", SPECTATORS), latencies.values(), strict=True):
            print(f"With {name} spectators: median {statistics.median(taken):.2f} ms")


if __name__ == "__main__":
    run_load({"sockets": sockets, "plies": plies, "crowd": crowd}[sys.argv[1]]())
