"""More players arrive than the server can hold. Are those whom it lets in still served quickly?

python -m bench.overload
"""

import asyncio
import itertools
import random
import time

import httpx

from halfboard.runtime.errors import OperatorError
from halfboard_cli.bench.load import PlayerPair, random_script
from halfboard_cli.bench.measures import SCRIPTS, percentile_ms
from halfboard_cli.bench.servers import own_server
from halfboard_cli.hosting.process import run_load

ARRIVALS_A_SECOND = 30
PLIES = 160
THINKING_SECONDS = 0.2
"""Left alone, these would come to 4,800 moves a second."""
CLUBS = 100
"""Rate limits are on, as on a real site, so the games come from many players and addresses."""
STAGES, STAGE_SECONDS = 8, 10


async def overload() -> None:
    scripts = [random_script(seed, PLIES) for seed in range(SCRIPTS)]
    latencies: list[float] = []
    admissions: list[bool] = []

    async def arrive(number: int) -> None:
        try:
            game = await clubs[number % CLUBS].open_game(scripts[number % SCRIPTS])
        except OperatorError as problem:
            if "at_capacity" not in str(problem):
                raise
            admissions.append(False)
            return
        admissions.append(True)
        while not game.is_played_out:
            await asyncio.sleep(random.uniform(0, 2 * THINKING_SECONDS))
            sent = time.perf_counter()
            latencies.append(await game.move() - sent)
        await game.end()

    async def keep_coming() -> None:
        began = time.perf_counter()
        async with asyncio.TaskGroup() as arrivals:
            for number in itertools.count():
                await asyncio.sleep(began + number / ARRIVALS_A_SECOND - time.perf_counter())
                arrivals.create_task(arrive(number))

    async with (
        own_server(rate_limits=True, trusted_proxies="127.0.0.1") as server,
        httpx.AsyncClient(trust_env=False, timeout=60) as http,
        asyncio.TaskGroup() as group,
    ):
        addresses = ({"X-Forwarded-For": f"192.0.2.{number}"} for number in range(CLUBS))
        clubs = [PlayerPair(server.url, http, address) for address in addresses]
        for players in clubs:
            await players.register()
        crowd = group.create_task(keep_coming())
        for _ in range(STAGES):
            before = server.cpu_seconds(), time.process_time()
            await asyncio.sleep(STAGE_SECONDS)
            ours, own = server.cpu_seconds() - before[0], time.process_time() - before[1]
            print(
                f"{admissions.count(True)} let in, {admissions.count(False)} turned away; "
                f"{len(latencies) // STAGE_SECONDS} moves a second, "
                f"p50 {percentile_ms(latencies, 50)} ms, p99 {percentile_ms(latencies, 99)} ms; "
                f"cores: server {ours / STAGE_SECONDS:.2f}, load {own / STAGE_SECONDS:.2f}",
                flush=True,
            )
            latencies.clear()
            admissions.clear()
        crowd.cancel()


if __name__ == "__main__":
    run_load(overload())
