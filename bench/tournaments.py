"""Tournaments of bots: a Swiss while services are killed, and the pairing delay in an arena.

python -m bench.tournaments swiss [--players 64] [--seed S]
python -m bench.tournaments arena [--players 500] [--minutes 2]
python -m bench.tournaments idle
"""

import argparse
import asyncio
import itertools
import random
import statistics
import tempfile
import time
from collections import Counter, defaultdict
from contextlib import AsyncExitStack
from datetime import datetime
from pathlib import Path

import psutil

from halfboard.client import tries
from testkit.client import api_client
from testkit.cluster import running_cluster
from testkit.server import Server
from testkit.tournaments import audit, created, enter_bots, play_through

REPLICAS = ("gateway", "gateway", "game", "game", "tournament", "tournament", "archive")
IDLE_SECONDS = 20
ROUNDS = 7
SECONDS_A_MOVE = 2
CLOCK = (3600, 0)


async def swiss(cluster, players, seed):
    rng, kills = random.Random(seed), Counter()
    parts = [("nats", cluster.nats), *((each.name, each) for each in cluster.replicas)]
    urls = [gateway.url for gateway in cluster.all("gateway")]
    async with api_client(urls[0]) as site, AsyncExitStack() as stack:
        clients = await enter_bots(site, stack, players, urls)
        cup = await clients[0].create_tournament("Swiss", "swiss", clock=CLOCK, rounds=ROUNDS)
        playing = asyncio.create_task(play_through(clients, cup))
        for name, part in itertools.chain.from_iterable(
            rng.sample(parts, len(parts)) for _ in itertools.count()
        ):
            if (await asyncio.wait([playing], timeout=rng.uniform(2, 6)))[0]:
                break
            await asyncio.to_thread(part.kill)
            await asyncio.sleep(rng.uniform(0, 2))
            await asyncio.to_thread(part.start)
            kills[name] += 1
        await playing
        await asyncio.to_thread(cluster.wait_until_ready)

        details = await clients[0].tournament(cup)
        pairs = {frozenset((game.white, game.black)) for game in details.games}
        assert len(pairs) == len(details.games) == ROUNDS * (players // 2)
        await audit(site, details)
    forfeits = sum(game.forfeit for game in details.games)
    print(f"{len(pairs)} games, {forfeits} forfeited, all counted once. Kills: {dict(kills)}")


async def arena(server, players, minutes):
    async def play(client, cup, rng):
        async for game in client.tournament_games(cup):
            async with client.sit(game) as seat:
                while seat.frame.status == "active":
                    if seat.frame.view.to_move != seat.frame.you:
                        await seat.next_frame()
                        continue
                    await asyncio.sleep(rng.uniform(0, 2 * SECONDS_A_MOVE))
                    is_done = seat.frame.view.ply >= 2 and rng.random() < 0.1
                    await (
                        seat.act("resign")
                        if is_done
                        else seat.commit(rng.choice(tries(seat.frame)))
                    )

    async with api_client(server.url) as site, AsyncExitStack() as stack:
        clients = await enter_bots(site, stack, players)
        cup = await clients[0].create_tournament(
            "Arena", "arena", "fog", clock=CLOCK, minutes=minutes
        )
        for client in clients:
            await client.join_tournament(cup)
        await clients[0].start_tournament(cup)
        await asyncio.gather(*(play(it, cup, random.Random(n)) for n, it in enumerate(clients)))

        details, records = await clients[0].tournament(cup), defaultdict(list)
        await audit(site, details, win=2)
        for game in details.games:
            record = await site.record(game.id)
            times = [datetime.fromisoformat(record[key]) for key in ("startedAt", "endedAt")]
            records[game.white].append(times)
            records[game.black].append(times)
    waits = [
        (started - ended).total_seconds()
        for own in records.values()
        for (_, ended), (started, _) in itertools.pairwise(own)
    ]
    cuts = statistics.quantiles(waits, n=100)
    print(
        f"{len(details.games):,} games. From a result to the player's next game: median "
        f"{cuts[49]:.2f} s, 95% {cuts[94]:.2f} s, longest {max(waits):.2f} s"
    )


async def idle(server):
    """What a site's full quota of waiting tournaments costs while nothing happens in them."""
    parent = psutil.Process(server.process.pid)

    async def share_of_a_core():
        processes = [parent, *(it for it in parent.children() if "nats" in it.name())]
        before = sum(sum(it.cpu_times()[:2]) for it in processes)
        await asyncio.sleep(IDLE_SECONDS)
        return (sum(sum(it.cpu_times()[:2]) for it in processes) - before) / IDLE_SECONDS

    async with api_client(server.url) as site:
        print(f"With no tournament: {await share_of_a_core():.1%} of a core")
        for _ in range(50):
            organiser = await site.account()
            for _ in range(20):
                path = await created(organiser, [])
        print(f"With 1,000 waiting: {await share_of_a_core():.1%} of a core")
        seconds = []
        for _ in range(21):
            began = time.perf_counter()
            said = await organiser.post(path.replace("/tournaments", "/chat/tournament"), text="Hi")
            seconds.append(time.perf_counter() - began)
            said.raise_for_status()
        print(f"A chat message: {statistics.median(seconds) * 1000:.0f} ms")


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("format", choices=["swiss", "arena", "idle"])
    for flag, default in (("--players", None), ("--seed", 1), ("--minutes", 2)):
        parser.add_argument(flag, type=int, default=default)
    options = parser.parse_args()
    logs = Path(tempfile.mkdtemp(prefix="halfboard-tournament-"))
    print(f"The services' logs are in {logs}")
    if options.format == "swiss":
        with running_cluster(logs, REPLICAS) as cluster:
            asyncio.run(swiss(cluster, options.players or 64, options.seed))
    elif options.format == "idle":
        with Server(logs) as server:
            asyncio.run(idle(server))
    else:
        with Server(logs, analyse="opened") as server:
            asyncio.run(arena(server, options.players or 500, options.minutes))


if __name__ == "__main__":
    main()
