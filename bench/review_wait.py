"""How long a short game's review takes beside another player's imports, on one engine.

python -m bench.review_wait
"""

import asyncio
import random
import tempfile
import time
from pathlib import Path

import chess

from testkit.client import api_client, eventually
from testkit.pgn import LONG_GAME
from testkit.server import Server

NODES = 20_000
LONG_PLIES = 11_000
MANY_GAMES = 5000


def aimless_game():
    chance, board, moves = random.Random(1), chess.Board(), []
    while len(moves) < LONG_PLIES:
        quiet = [m for m in board.legal_moves if not (board.is_zeroing(m) or board.gives_check(m))]
        moves.append(board.san_and_push(chance.choice(quiet)))
    return " ".join(moves) + " *"


async def time_review(site, case):
    (game,) = await (await site.guest()).import_games(LONG_GAME)
    began = time.monotonic()
    while (await site.http.get(f"/games/{game}/analysis")).status_code == 202:
        await asyncio.sleep(0.1)
    print(f"{case}: {time.monotonic() - began:.1f} s")


async def measure(url):
    async with api_client(url) as site:
        importer = await site.guest()
        await time_review(site, "alone")
        (long,) = await importer.import_games(aimless_game())

        async def is_under_way():
            return (await importer.get(f"/games/{long}/analysis")).json()["done"]

        await eventually(is_under_way)
        await time_review(site, f"beside a game of {LONG_PLIES:,} plies")
        await importer.request("DELETE", f"/games/{long}")
        await asyncio.sleep(2)
        await time_review(site, "once that is deleted")
        await importer.import_games("".join(f'[Round "{n}"]{LONG_GAME}' for n in range(MANY_GAMES)))
        await time_review(site, f"beside {MANY_GAMES:,} games")


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as directory,
        Server(Path(directory), analysis_nodes=NODES, analysis_workers=1) as server,
    ):
        asyncio.run(measure(server.url))
