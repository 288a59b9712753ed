"""The server with much in store: a restart, and the pages of a long list.

python -m bench.stored restart|pages
"""

import asyncio
import random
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

from halfboard.bus.connection import Bus
from halfboard.bus.contracts import PageQuery
from halfboard.bus.live import LiveGames
from halfboard.bus.log_stream import address
from halfboard.game.commands import Act, Commit, Create
from halfboard.game.decide import decide
from halfboard.game.events import Entry, Seat
from halfboard.game.evolve import apply
from halfboard.game.ids import new_id
from halfboard.runtime.settings import Settings
from halfboard.runtime.time import now_ms
from halfboard.storage.database import open_database
from halfboard_archive.lists import GameLists
from halfboard_archive.store import SCHEMA
from halfboard_cli.bench.servers import own_server
from halfboard_cli.operations.installation import event_log
from testkit.infrastructure import running_postgres

FINISHED_GAMES, FINISHED_PLIES = 100_000, 80
LIVE_GAMES, LIVE_PLIES = 1000, 40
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


def log_of(plies: int, *, is_finished: bool) -> list[Entry]:
    rng, board = random.Random(1), chess.Board()
    commands = [Create("blind", board.fen(), None, {"w": Seat("w", "W"), "b": Seat("b", "B")})]
    for ply in range(plies):
        board.push(rng.choice(list(board.legal_moves)))
        commands.append(Commit.of("wb"[ply % 2], board.peek().uci()))
    game, entries = None, []
    for version, command in enumerate(commands + [Act("w", "resign")] * is_finished, 1):
        entries.append(Entry("", version, None, now_ms(), tuple(decide(game, command, now_ms()))))
        game = apply(game, entries[-1])
    return entries


async def store_quickly(bus: Bus, entries: list[Entry], ids: list[str]) -> None:
    """Interleave the games, as play does, and wait for the last entry only."""
    for entry in entries:
        for game in ids:
            measured, payload = (
                f"game.{address(game)}",
                msgspec.json.encode(replace(entry, game=game)),
            )
            if entry is entries[-1] and game == ids[-1]:
                await bus.ask(measured, payload, timeout_seconds=60)
            else:
                await bus.client.publish(measured, payload)


async def restart() -> None:
    with tempfile.TemporaryDirectory() as directory:
        async with event_log(Settings(data_dir=Path(directory)), may_be_new=True) as (bus, log):
            finished, live = log_of(FINISHED_PLIES, is_finished=True), await LiveGames.open(bus)
            for _ in range(FINISHED_GAMES // 100):
                await store_quickly(bus, finished, [new_id() for _ in range(100)])
            ids = [new_id() for _ in range(LIVE_GAMES)]
            last = dict.fromkeys(ids, 0)
            for entry in log_of(LIVE_PLIES, is_finished=False):
                appends = (log.append(replace(entry, game=game), after=last[game]) for game in ids)
                last = {each.entry.game: each.sequence for each in await asyncio.gather(*appends)}
            for game in ids:
                await live.add(game, "w")

        began = time.perf_counter()
        async with own_server(directory) as server, httpx.AsyncClient(trust_env=False) as http:
            seen = (await http.get(f"{server.url}/api/v1/games/{ids[-1]}")).json()
            took = time.perf_counter() - began
            assert seen["view"]["ply"] == LIVE_PLIES
            assert f"live_games {LIVE_GAMES}" in (await http.get(f"{server.url}/metrics")).text
            print(
                f"Every game playable after {took:.1f} s, and {server.cpu_seconds():.1f} s of CPU"
                f"; {server.memory_bytes() / 2**20:.0f} MiB"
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
    asyncio.run({"restart": restart, "pages": pages}[sys.argv[1]]())
