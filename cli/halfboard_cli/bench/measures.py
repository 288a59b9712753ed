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
from halfboard.runtime.problem import Problem
from halfboard_cli.bench.load import PLIES_A_GAME, Club, Script, Table, random_script
from halfboard_cli.bench.subjects import Subject, own_relay, own_server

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


class Flat(NamedTuple):
    moves_per_second: int
    cpu_per_move_us: int | None
    frame_bytes: int


async def measure(server: str | None, seconds: float, rate: int | None, games: int) -> Figures:
    try:
        return await _measure(server, seconds, rate, games)
    except (httpx.HTTPError, httpx.InvalidURL, WebSocketException, OSError) as error:
        raise Problem(f"The server cannot be reached, or has hung up: {error}.") from error


async def _measure(server: str | None, seconds: float, rate: int | None, games: int) -> Figures:
    scripts = [random_script(seed) for seed in range(SCRIPTS)]
    async with (
        nullcontext() if server else own_server() as subject,
        httpx.AsyncClient(trust_env=False, timeout=60) as http,
    ):
        club = Club(subject.url if subject else server or "", http)
        await club.enrol()
        _say("Memory")
        memory = await _memory_a_socket(club, subject, 2 * games) if subject else None
        _say("Moves, flat out")
        ours = await flat_out(club, subject, scripts, games, seconds)
        _say("The relay")  # straight after, since a shared machine changes its pace
        async with own_relay(ours.frame_bytes) as relay:
            bare = await flat_out(Club(relay.url, None), relay, scripts, games, seconds)
        rate = rate or max(1, ours.moves_per_second // 2)
        _say("Latency")
        latencies = await _at_rate(club, scripts, games, seconds, rate)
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


async def flat_out(
    club: Club, subject: Subject | None, scripts: Sequence[Script], games: int, seconds: float
) -> Flat:
    """Every game is whole, so its opening, its sockets and its archiving are all counted."""
    began, cpu_before = time.perf_counter(), subject.cpu_seconds() if subject else 0
    upcoming, played = itertools.cycle(scripts), []

    async def play_on() -> None:
        while time.perf_counter() < began + seconds:
            table = await club.open_table(next(upcoming))
            while not table.is_played_out:
                await table.move()
            await table.end()
            played.append((table.ply, table.bytes_received))

    await asyncio.gather(*(play_on() for _ in range(games)))
    elapsed = time.perf_counter() - began
    moves, received = map(sum, zip(*played, strict=True))
    cpu = await _cpu_once_idle(subject) - cpu_before if subject else None
    frame_bytes = received // (2 * (moves + len(played)))
    return Flat(
        round(moves / elapsed), None if cpu is None else round(cpu / moves * 1e6), frame_bytes
    )


async def _at_rate(
    club: Club, scripts: Sequence[Script], games: int, seconds: float, rate: int
) -> list[float]:
    """Each move is timed from when it was due, so a stall counts against all that it held up."""
    moves = math.ceil(rate * seconds)
    count = max(min(games, moves), math.ceil(moves / PLIES_A_GAME))
    tables = await asyncio.gather(
        *(club.open_table(scripts[n % len(scripts)]) for n in range(count))
    )
    began, latencies = time.perf_counter() + SETTLING_SECONDS, []

    async def keep_time(first: int, table: Table) -> None:
        for number in range(first, moves, count):
            due = began + number / rate
            await asyncio.sleep(due - time.perf_counter())
            sent = min(due, time.perf_counter())  # a timer may fire a little early
            latencies.append(await table.move() - sent)

    await asyncio.gather(*itertools.starmap(keep_time, enumerate(tables)))
    await asyncio.gather(*(table.end() for table in tables))
    return latencies


async def _memory_a_socket(club: Club, subject: Subject, games: int) -> float:
    """A game's own memory, in every service, is shared between its two sockets."""
    await (await club.open_table([])).end()
    before = subject.memory_bytes()
    tables = await asyncio.gather(*(club.open_table([]) for _ in range(games)))
    grown = subject.memory_bytes() - before
    for table in tables:
        await table.end()
    await _cpu_once_idle(subject)
    return round(grown / (2 * games) / 1024, 1)


async def _cpu_once_idle(subject: Subject) -> float:
    """Wait for the work that follows the last answer."""
    used = subject.cpu_seconds()
    while True:
        await asyncio.sleep(SETTLING_SECONDS)
        before, used = used, subject.cpu_seconds()
        if used - before < SETTLING_SECONDS / 5:
            return used


def percentile_ms(seconds: Sequence[float], percent: int) -> float:
    return round(1000 * sorted(seconds)[math.ceil(len(seconds) * percent / 100) - 1], 1)


def _say(stage: str) -> None:
    sys.stderr.write(f"{stage}...\n")
