"""Working and faulty bots for tests, and a way to play them in this process."""

import asyncio
import os
import random
import sys
import time
from pathlib import Path

import chess

from halfboard.arena.game import ArenaGame
from halfboard.bots.random_mover import RandomMover
from halfboard.client import Bot, tries
from halfboard.game.events import Seat


class InlinePlayer:
    """A player that keeps its frames and its tries."""

    def __init__(self, bot):
        self.bot = bot
        self.frames = []
        self.tries = []

    def observe(self, frame):
        self.frames.append(frame)
        self.bot.observe(frame)

    async def choose(self, frame):
        self.tries.append(self.bot.choose(frame))
        return self.tries[-1]

    async def accepts_draw(self, frame):
        return self.bot.accepts_draw(frame)


def arena_game_between(white, black, fen=chess.STARTING_FEN):
    seats = {color: Seat(color, color) for color in "wb"}
    return ArenaGame({"w": white, "b": black}, seats, fen)


def play_out(white, black, fen=chess.STARTING_FEN, seed=0):
    """Return the finished game between two classes of bot."""
    players = [
        InlinePlayer(bot(random.Random(f"{seed}{n}"))) for n, bot in enumerate((white, black))
    ]
    return asyncio.run(arena_game_between(*players, fen).play())


def has_imported(module):
    return module in sys.modules


class RaisingBot(RandomMover):
    """Like the other faulty bots, it fails only as White."""

    def choose(self, frame):
        return self.fail() if frame.you == "w" else super().choose(frame)

    def fail(self):
        raise RuntimeError("out of ideas")


class HangingBot(RaisingBot):
    def fail(self):
        if note := os.environ.get("HANGING_BOT_MARKER"):
            Path(note).touch()
        time.sleep(600)


class ExitingBot(RaisingBot):
    def fail(self):
        os._exit(3)


class WrongTypeBot(RaisingBot):
    def fail(self):
        print("thinking aloud")  # noqa: T201
        return "e2e4"


class IllegalMoveBot(RaisingBot):
    def fail(self):
        return chess.Move.from_uci("e2e5")


class ResigningBot(Bot):
    def choose(self, frame):
        return None


class CentreKing(Bot):
    """A lone king that always tries the most central square first."""

    def choose(self, frame):
        def remoteness(move):
            file, rank = chess.square_file(move.to_square), chess.square_rank(move.to_square)
            return (file - 3.5) ** 2 + (rank - 3.5) ** 2 + self.rng.random()

        return min(
            (it for it in tries(frame) if it.uci() not in frame.failed_tries), key=remoteness
        )
