"""What is measured, and how. `docs/performance.md` gives the method in words."""

import asyncio
import itertools
import math
import sys
import time
from collections.abc import Sequence
from contextlib import nullcontext
from typing import NamedTuple

import httpx
from websockets.exceptions import WebSocketException

from halfboard.protocol.frames import Wire
from halfboard.runtime.errors import OperatorError
from halfboard_cli.bench.load import PLIES_A_GAME, PlayerPair, Script, ScriptedGame, random_script
from halfboard_cli.bench.servers import MeasuredServer, own_relay, own_server

SCRIPTS = 25
SETTLING_SECONDS = 0.5


class Figures(Wire, frozen=True):
    moves_per_second: int
    games: int
    offered_rate: int
    p50_ms: float
    p99_ms: float
    cpu_per_move_us: int | None
    memory_per_socket_kib: float | None
    relay_moves_per_second: int
    relay_cpu_per_move_us: int
    frame_bytes: int


class Throughput(NamedTuple):
    moves_per_second: int
    cpu_per_move_us: int | None
    frame_bytes: int


async def measure(
    server: str | None, seconds: float, rate: int | None, games: int, *, apart: bool = False
) -> Figures:
    try:
        return await _measure(server, seconds, rate, games, apart=apart)
    except (httpx.HTTPError, httpx.InvalidURL, WebSocketException, OSError) as error:
        raise OperatorError(f"The server cannot be reached, or has hung up: {error}.") from error


async def _measure(
    server: str | None, seconds: float, rate: int | None, games: int, *, apart: bool
) -> Figures:
    scripts = [random_script(seed) for seed in range(SCRIPTS)]
    async with (
        nullcontext() if server else own_server(apart=apart) as measured,
        httpx.AsyncClient(trust_env=False, timeout=60) as http,
    ):
        players = PlayerPair(measured.url if measured else server or "", http)
        await players.register()
        _say("Memory")
        memory = await _memory_a_socket(players, measured, 2 * games) if measured else None
        _say("Moves, flat out")
        ours = await throughput(players, measured, scripts, games, seconds)
        _say("The relay")  # straight after, since a shared machine changes its pace
        async with own_relay(ours.frame_bytes) as relay:
            bare = await throughput(PlayerPair(relay.url, None), relay, scripts, games, seconds)
        rate = rate or max(1, ours.moves_per_second // 2)
        _say("Latency")
        latencies = await _at_rate(players, scripts, games, seconds, rate)
    return Figures(
        ours.moves_per_second,
        games,
        rate,
        percentile_ms(latencies, 50),
        percentile_ms(latencies, 99),
        ours.cpu_per_move_us,
        memory,
        bare.moves_per_second,
        bare.cpu_per_move_us or 1,
        ours.frame_bytes,
    )


async def throughput(
    players: PlayerPair,
    measured: MeasuredServer | None,
    scripts: Sequence[Script],
    games: int,
    seconds: float,
) -> Throughput:
    """Every game is whole, so its opening, its sockets and its archiving are all counted."""
    began, cpu_before = time.perf_counter(), measured.cpu_seconds() if measured else 0
    upcoming, played = itertools.cycle(scripts), []

    async def play_on() -> None:
        while time.perf_counter() < began + seconds:
            game = await players.open_game(next(upcoming))
            while not game.is_played_out:
                await game.move()
            await game.end()
            played.append((game.ply, game.bytes_received))

    await asyncio.gather(*(play_on() for _ in range(games)))
    elapsed = time.perf_counter() - began
    moves, received = map(sum, zip(*played, strict=True))
    cpu = await cpu_once_idle(measured) - cpu_before if measured else None
    frame_bytes = received // (2 * (moves + len(played)))
    return Throughput(
        round(moves / elapsed), None if cpu is None else round(cpu / moves * 1e6), frame_bytes
    )


async def _at_rate(
    players: PlayerPair, scripts: Sequence[Script], games: int, seconds: float, rate: int
) -> list[float]:
    """Each move is timed from when it was due, so a stall counts against all that it held up."""
    moves = math.ceil(rate * seconds)
    count = max(min(games, moves), math.ceil(moves / PLIES_A_GAME))
    scripted = await asyncio.gather(
        *(players.open_game(scripts[n % len(scripts)]) for n in range(count))
    )
    began, latencies = time.perf_counter() + SETTLING_SECONDS, []

    async def keep_time(first: int, game: ScriptedGame) -> None:
        for number in range(first, moves, count):
            due = began + number / rate
            await asyncio.sleep(due - time.perf_counter())
            sent = min(due, time.perf_counter())  # a timer may fire a little early
            latencies.append(await game.move() - sent)

    await asyncio.gather(*itertools.starmap(keep_time, enumerate(scripted)))
    await asyncio.gather(*(game.end() for game in scripted))
    return latencies


async def _memory_a_socket(players: PlayerPair, measured: MeasuredServer, games: int) -> float:
    """A game's own memory, in every service, is shared between its two sockets."""
    await (await players.open_game([])).end()
    before = measured.memory_bytes()
    scripted = await asyncio.gather(*(players.open_game([]) for _ in range(games)))
    grown = measured.memory_bytes() - before
    for game in scripted:
        await game.end()
    await cpu_once_idle(measured)
    return round(grown / (2 * games) / 1024, 1)


async def cpu_once_idle(measured: MeasuredServer) -> float:
    """Wait for the work that follows the last answer."""
    used = measured.cpu_seconds()
    while True:
        await asyncio.sleep(SETTLING_SECONDS)
        before, used = used, measured.cpu_seconds()
        if used - before < SETTLING_SECONDS / 5:
            return used


def percentile_ms(seconds: Sequence[float], percent: int) -> float:
    return round(1000 * sorted(seconds)[math.ceil(len(seconds) * percent / 100) - 1], 1)


def _say(stage: str) -> None:
    sys.stderr.write(f"{stage}...\n")
