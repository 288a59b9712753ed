"""Bots for tests to field, sound and otherwise, and a way to play them in this process."""

import asyncio
import os
import random
import time
from pathlib import Path

import chess

from halfboard.arena.referee import Referee
from halfboard.bots.uniform import Uniform
from halfboard.client import Bot
from halfboard.game.events import Seat


class Inline:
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


def referee_for(white, black, fen=chess.STARTING_FEN):
    seats = {color: Seat(color, color) for color in "wb"}
    return Referee({"w": white, "b": black}, seats, fen)


def play_out(white, black, fen=chess.STARTING_FEN, seed=0):
    """Return the finished game between two classes of bot."""
    players = [Inline(bot(random.Random(f"{seed}{n}"))) for n, bot in enumerate((white, black))]
    return asyncio.run(referee_for(*players, fen).play())


class Thrower(Uniform):
    """Like the other faulty ones, it is sound with Black."""

    def choose(self, frame):
        return self.fail() if frame.you == "w" else super().choose(frame)

    def fail(self):
        raise RuntimeError("out of ideas")


class Sleeper(Thrower):
    def fail(self):
        if note := os.environ.get("SLEEPER_NOTE"):
            Path(note).touch()
        time.sleep(600)


class Quitter(Thrower):
    def fail(self):
        os._exit(3)


class Babbler(Thrower):
    def fail(self):
        print("thinking aloud")  # noqa: T201
        return "e2e4"


class Mule(Thrower):
    def fail(self):
        return chess.Move.from_uci("e2e5")


class Resigner(Bot):
    def choose(self, frame):
        return None
