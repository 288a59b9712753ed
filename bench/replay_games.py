"""Play the games of PGN files blind, through a real server, and compare what it archives.

python -m bench.replay_games FILE...
"""

import asyncio
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import chess.pgn

from testkit.client import api_client
from testkit.server import Server


def games_in(paths: list[str]) -> Iterator[chess.pgn.Game]:
    for path in paths:
        with Path(path).open(encoding="utf-8-sig", errors="replace") as file:
            while game := chess.pgn.read_game(file):
                yield game


async def replay(url: str, game: chess.pgn.Game) -> tuple[str, int]:
    """Return how the archived game compares, and its number of moves."""
    moves = [move.uci() for move in game.mainline_moves()]
    async with api_client(url) as site:
        match = await site.match(startFen=game.board().fen())
        for move in moves:
            if match.white.state["status"] == "active":
                await match.play(move)
        if match.white.state["status"] == "active":
            await match.white.command("resign")
        record = await site.record(match.id)
    archived = record["moves"]
    if archived == moves:
        return "the same", len(archived)
    if archived == moves[: len(archived)]:
        return f"the same until an automatic draw ({record['reason']})", len(archived)
    return "DIFFERENT", len(archived)


def main() -> None:
    with tempfile.TemporaryDirectory() as directory, Server(Path(directory)) as server:
        outcomes = [asyncio.run(replay(server.url, game)) for game in games_in(sys.argv[1:])]
    for outcome, count in Counter(outcome for outcome, _ in outcomes).items():
        print(f"{count:6} {outcome}")
    print(f"{sum(plies for _, plies in outcomes):6} moves in all")


if __name__ == "__main__":
    main()
