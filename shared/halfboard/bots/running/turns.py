"""The calls that a worker makes on a bot."""

import pickle
import random

import chess

from halfboard.bots.bot import Bot
from halfboard.bots.catalogue import find_bot
from halfboard.protocol.frames import Frame
from halfboard.runtime.errors import OperatorError

Seed = int | str | None

_resident: Bot


def take_travelling(
    name: str, seed: Seed, packed: bytes | None, unseen: list[Frame], frame: Frame
) -> tuple[chess.Move | None, bytes]:
    """Return the try and the bot's new state, with which any worker can take its next turn."""
    bot = pickle.loads(packed) if packed else find_bot(name)(random.Random(seed))
    return take(bot, unseen, frame), pickle.dumps(bot)


def load(name: str) -> None:
    find_bot(name)


def move_in(name: str, seed: Seed) -> None:
    """Make a bot that stays in this process, and so may hold what cannot be pickled."""
    global _resident
    random.seed(f"{seed}/module" if seed is not None else None)  # for bots that ignore their rng
    _resident = find_bot(name)(random.Random(seed))


def take_resident(unseen: list[Frame], frame: Frame) -> chess.Move | None:
    return take(_resident, unseen, frame)


def show_resident(unseen: list[Frame]) -> None:
    for frame in unseen:
        _resident.observe(frame)


def take(bot: Bot, unseen: list[Frame], frame: Frame) -> chess.Move | None:
    for each in unseen:
        bot.observe(each)
    move: object = bot.choose(frame)
    if move is None:
        return None
    if not isinstance(move, chess.Move) or not move:
        raise OperatorError(f"choose returned {move!r:.40}, not a chess.Move or None")
    if move.promotion in (chess.PAWN, chess.KING):
        raise OperatorError(
            f"choose returned {move}, which promotes to no piece that a pawn may become"
        )
    return chess.Move.from_uci(move.uci())
