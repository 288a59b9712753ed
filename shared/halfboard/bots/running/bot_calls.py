"""The functions that run inside a `BotProcess` and call the bot."""

import pickle
import random

import chess

from halfboard.bots.bot import ASK_ANY, Bot, Choice
from halfboard.bots.loader import find_bot
from halfboard.protocol.frames import Frame
from halfboard.runtime.errors import OperatorError

Seed = int | str | None

_dedicated_bot: Bot


def choose_pooled(
    name: str, seed: Seed, pickled: bytes | None, unseen: list[Frame], frame: Frame
) -> tuple[Choice, bytes]:
    """Return the choice, and the bot's pickled state for its next turn."""
    bot = pickle.loads(pickled) if pickled else find_bot(name)(random.Random(seed))
    return observe_and_choose(bot, unseen, frame), pickle.dumps(bot)


def load(name: str) -> None:
    find_bot(name)


def create_dedicated(name: str, seed: Seed) -> None:
    """Make a bot that stays in this process, and so may hold what cannot be pickled."""
    global _dedicated_bot
    random.seed(f"{seed}/module" if seed is not None else None)  # for bots that ignore their rng
    _dedicated_bot = find_bot(name)(random.Random(seed))


def choose_dedicated(unseen: list[Frame], frame: Frame) -> Choice:
    return observe_and_choose(_dedicated_bot, unseen, frame)


def observe_dedicated(unseen: list[Frame]) -> None:
    for frame in unseen:
        _dedicated_bot.observe(frame)


def observe_and_choose(bot: Bot, unseen: list[Frame], frame: Frame) -> Choice:
    for each in unseen:
        bot.observe(each)
    move: object = bot.choose(frame)
    if move is None:
        return None
    if move is ASK_ANY:
        if not frame.can_ask_any:
            raise OperatorError("choose returned ASK_ANY, but frame.can_ask_any is false")
        return ASK_ANY
    if not isinstance(move, chess.Move) or not move:
        raise OperatorError(f"choose returned {move!r:.40}, not a chess.Move, ASK_ANY or None")
    if move.promotion in (chess.PAWN, chess.KING):
        raise OperatorError(
            f"choose returned {move}, which promotes to no piece that a pawn may become"
        )
    return chess.Move.from_uci(move.uci())
