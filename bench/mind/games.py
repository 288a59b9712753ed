"""Arena games with both bots in one process, so that their time and chances can be read."""

import asyncio
import random
import time
from multiprocessing import get_context
from typing import NamedTuple

import chess

from halfboard.arena.game import ArenaGame
from halfboard.arena.match import PlayedGame, alternating
from halfboard.bots.loader import find_bot
from halfboard.game.events import Seat
from halfboard.rules.types import opponent, side


class Pairing(NamedTuple):
    first: str
    second: str
    rules: str
    """The name of blind rules, or `fog`."""
    seed: int


class Side:
    """A player that keeps its bot's CPU time, and the chance that it stated at each move."""

    def __init__(self, bot):
        self.seconds = 0.0
        self.chances = {}
        self._bot = bot

    def observe(self, frame):
        self._timed(self._bot.observe, frame)

    async def choose(self, frame):
        choice = self._timed(self._bot.choose, frame)
        self.chances[frame.view.ply] = getattr(self._bot, "chance", None)
        return choice

    async def accepts_draw(self, frame):
        return self._bot.accepts_draw(frame)

    def _timed(self, method, frame):
        before = time.process_time()
        result = method(frame)
        self.seconds += time.process_time() - before
        return result


class Watched(NamedTuple):
    played: PlayedGame
    seconds: float
    """The first bot's."""
    chances: dict
    """By colour, a list of them."""


def play(job):
    (first, second, rules, seed), scheduled = job
    names = {scheduled.color: first, opponent(scheduled.color): second}
    sides = {
        color: Side(find_bot(name)(random.Random(f"{seed}/{scheduled.number}/{color}")))
        for color, name in names.items()
    }
    seats = {color: Seat(color, name, bot=name) for color, name in names.items()}
    terms = ("table", "fog") if rules == "fog" else (rules, "blind")
    arena = ArenaGame(sides, seats, scheduled.start_fen, *terms)
    played = PlayedGame(scheduled, asyncio.run(arena.play()), arena.failure)
    chances = {color: list(each.chances.values()) for color, each in sides.items()}
    return Watched(played, sides[scheduled.color].seconds, chances)


def play_all(pairing, schedule, workers):
    """Yield each game in the schedule's order."""
    for name in pairing.first, pairing.second:
        find_bot(name)  # once, before the workers fork
    with get_context("fork").Pool(workers) as pool:
        yield from pool.imap(play, [(pairing, scheduled) for scheduled in schedule])


def endgames(pieces, games, seed):
    """Yield a king and these pieces against a king, placed at random, with a mate possible."""
    rng = random.Random(seed)
    for scheduled in alternating(games):
        strong = side(scheduled.color)
        men = [chess.Piece(kind, strong) for kind in (chess.KING, *pieces)]
        men.append(chess.Piece(chess.KING, not strong))
        board = chess.Board(None)
        board.turn = strong
        while not board.is_valid() or board.is_game_over():
            board.set_piece_map(dict(zip(rng.sample(chess.SQUARES, len(men)), men, strict=True)))
        yield scheduled._replace(start_fen=board.fen())
