"""The server with much in store: a restart, idle games, and the pages of a long list.

python -m bench.stored restart|idle|pages
"""

import asyncio
import itertools
import random
import re
import statistics
import sys
import tempfile
import time
from pathlib import Path

import chess
import httpx
import msgspec
import sqlalchemy as sa
from msgspec.structs import replace
from nats.js.api import Header

from halfboard.bus.connection import Bus
from halfboard.bus.contracts import PageQuery
from halfboard.client import Seat as ClientSeat
from halfboard.game.commands import Act, Command, Commit, Create
from halfboard.game.decide import decide
from halfboard.game.events import Entry, Seat, TimeControl
from halfboard.game.evolve import apply, replay
from halfboard.game.ids import new_id
from halfboard.game.names import people_in
from halfboard.rules.types import Color
from halfboard.runtime.settings import Settings
from halfboard.runtime.time import now_ms
from halfboard.storage.database import open_database
from halfboard.stores.games import GAMES
from halfboard.stores.live import add as add_marker
from halfboard_archive.lists import GameLists
from halfboard_archive.store import SCHEMA
from halfboard_cli.bench.servers import MeasuredServer, own_server
from halfboard_cli.operations.installation import reach
from testkit.client import Guest, api_client
from testkit.infrastructure import running_postgres

FINISHED_GAMES, FINISHED_PLIES = 100_000, 80
LIVE_GAMES, LIVE_PLIES = 10_000, 40
IDLE_GAMES = 100_000
SETTLING_SECONDS = 60
SAMPLED_GAMES = 20
ARCHIVED_GAMES = 1_000_000

_COUNT = (
    f"WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {ARCHIVED_GAMES})"
)
_MOVES = "e2e4 " * 80
_FILL = (
    "INSERT INTO games (id, source, mode, start_fen, moves, plies, white_name, black_name, result) "
    f"{_COUNT} SELECT 'g' || i, 'network', 'blind', '{chess.STARTING_FEN}', '{_MOVES}', "
    "80, 'W', 'B', '1-0' FROM n",
    f"INSERT INTO game_players {_COUNT} SELECT 'g' || i, 'player', 'w', i FROM n",
    "ANALYZE",
)


def log_of(plies: int, seats: dict[Color, Seat], *last: Command) -> list[Entry]:
    rng, board = random.Random(1), chess.Board()
    clock = TimeControl(3_600_000, 0)
    commands: list[Command] = [Create("blind", board.fen(), clock, seats)]
    for ply in range(plies):
        board.push(rng.choice(list(board.legal_moves)))
        commands.append(Commit.of("wb"[ply % 2], board.peek().uci()))
    game, entries = None, []
    for version, command in enumerate([*commands, *last], 1):
        entries.append(Entry("", version, None, now_ms(), tuple(decide(game, command, now_ms()))))
        game = apply(game, entries[-1])
    return entries


async def store_games(bus: Bus, entries: list[Entry], count: int, *, live: bool) -> list[str]:
    """Interleave a hundred games at a time, as play does, and wait for their last entry only."""
    ids = [new_id() for _ in range(count)]
    people = people_in(replay(entries))
    shares = ([it for it in ids if GAMES.part_for(it) is part] for part in GAMES.parts)
    for group in (share[at : at + 100] for share in shares for at in range(0, len(share), 100)):
        part = GAMES.part_for(group[0])
        sequence, previous = await part.end(bus), {}
        for entry, game in itertools.product(entries, group):
            # The header that an append would carry, by which a log is read backwards.
            headers = {Header.EXPECTED_LAST_SUBJECT_SEQUENCE.value: str(previous.get(game, 0))}
            message = part.subject(game), msgspec.json.encode(replace(entry, game=game))
            previous[game] = sequence = sequence + 1
            if entry is entries[-1] and game == group[-1]:
                await bus.ask(*message, timeout_seconds=60, headers=headers)
            else:
                await bus.client.publish(*message, headers=headers)
        if live:
            await asyncio.gather(
                *(add_marker(bus, game, each) for game in group for each in people)
            )
    return ids


async def games_in_memory(http: httpx.AsyncClient, server: MeasuredServer) -> int:
    metrics = (await http.get(f"{server.url}/metrics")).text
    return int(float(re.search(r"^halfboard_live_games (.+)", metrics, re.MULTILINE)[1]))


async def restart() -> None:
    with tempfile.TemporaryDirectory() as directory:
        async with own_server(directory) as server, httpx.AsyncClient(trust_env=False) as http:
            guests = [(await http.post(f"{server.url}/api/v1/guests")).json() for _ in "wb"]
        seats = {c: Seat(guest["player"]["id"]) for c, guest in zip("wb", guests, strict=True)}
        async with reach(Settings(data_dir=Path(directory))) as backend:
            finished = log_of(FINISHED_PLIES, seats, Act("w", "resign"))
            await store_games(backend.bus, finished, FINISHED_GAMES, live=False)
            *entries, next_move = log_of(LIVE_PLIES + 1, seats)
            ids = await store_games(backend.bus, entries, LIVE_GAMES, live=True)

        began = time.perf_counter()
        async with own_server(directory) as server:
            print(f"Ready after {time.perf_counter() - began:.1f} s")
            move = chess.Move.from_uci(next_move.events[0].uci)

            async def play_on(game: str) -> None:
                async with ClientSeat(server.url, game, guests[0]["token"]) as seat:
                    assert (await seat.commit(move)).view.ply == LIVE_PLIES + 1

            await asyncio.gather(*map(play_on, random.Random(1).sample(ids, SAMPLED_GAMES)))
            print(f"{SAMPLED_GAMES} games played on after {time.perf_counter() - began:.1f} s")


async def idle() -> None:
    """Invitations that nobody takes up, made over HTTP as fast as the server allows."""
    with tempfile.TemporaryDirectory() as directory:
        async with httpx.AsyncClient(trust_env=False, timeout=60) as http:
            async with own_server(directory, max_live_games=IDLE_GAMES) as server:
                empty = server.memory_bytes()
                async with api_client(server.url) as site:
                    guests, numbers = (
                        [await site.guest() for _ in range(4)],
                        iter(range(IDLE_GAMES)),
                    )

                    async def invite(guest: Guest) -> None:
                        for _ in numbers:
                            await guest.create()

                    await asyncio.gather(*map(invite, guests))
                await report_growth("Once they are all idle", server, empty)
            async with own_server(directory) as server:
                await report_growth("After a restart", server, empty)
                assert await games_in_memory(http, server) == 0


async def report_growth(when: str, server: MeasuredServer, empty: int) -> None:
    await asyncio.sleep(SETTLING_SECONDS)
    more, own = (server.memory_bytes() - empty) / 2**20, server.process.memory_info().rss / 2**20
    print(
        f"{when}: {more:.0f} MiB above {empty / 2**20:.0f}; Python has {own:.0f} in all", flush=True
    )


async def pages() -> None:
    with tempfile.TemporaryDirectory() as directory, running_postgres() as postgres:
        for url in (f"sqlite:///{directory}/archive.db", postgres.new_database()):
            async with open_database(url, SCHEMA) as database:
                async with database.transaction(timeout_seconds=None) as connection:
                    for statement in _FILL:
                        await connection.execute(sa.text(statement))
                for name, cursor in (("first", None), ("last", "21-a")):
                    taken = []
                    for _ in range(21):
                        began = time.perf_counter()
                        page = await GameLists(database).page(PageQuery("player", 20, cursor))
                        taken.append(1000 * (time.perf_counter() - began))
                    assert (len(page.games), page.next is None) == (20, name == "last")
                    print(
                        f"{url.partition(':')[0]}, {name} page: {statistics.median(taken):.1f} ms"
                    )


if __name__ == "__main__":
    asyncio.run({"restart": restart, "idle": idle, "pages": pages}[sys.argv[1]]())
