"""The functions that run inside a `BotProcess` and call the bot."""

import pickle
import random
from collections.abc import Callable
from typing import TypeVar

import chess

from halfboard.bots.bot import ASK_ANY, OFFER_DRAW, Bot, Choice
from halfboard.bots.loader import find_bot
from halfboard.compiled.cache import note_compiled
from halfboard.protocol.frames import Frame
from halfboard.runtime.errors import OperatorError

Seed = int | str | None
Answer = TypeVar("Answer")
Ask = Callable[[Bot, Frame], Answer]
"""`choose` or `accepts_draw`."""

_dedicated_bot: Bot


def ask_pooled(
    ask: Ask[Answer],
    name: str,
    seed: Seed,
    pickled: bytes | None,
    unseen: list[Frame],
    frame: Frame,
) -> tuple[Answer, bytes]:
    """Return the answer, and the bot's pickled state for the next time."""
    bot = pickle.loads(pickled) if pickled else find_bot(name)(random.Random(seed))
    return observe_and_ask(ask, bot, unseen, frame), pickle.dumps(bot)


def load(name: str) -> None:
    find_bot(name)


def compile_mind() -> None:
    find_bot("general")
    note_compiled()


def create_dedicated(name: str, seed: Seed) -> None:
    """Make a bot that stays in this process, and so may hold what cannot be pickled."""
    global _dedicated_bot
    random.seed(f"{seed}/module" if seed is not None else None)  # for bots that ignore their rng
    _dedicated_bot = find_bot(name)(random.Random(seed))


def ask_dedicated(ask: Ask[Answer], unseen: list[Frame], frame: Frame) -> Answer:
    return observe_and_ask(ask, _dedicated_bot, unseen, frame)


def observe_dedicated(unseen: list[Frame]) -> None:
    for frame in unseen:
        _dedicated_bot.observe(frame)


def observe_and_ask(ask: Ask[Answer], bot: Bot, unseen: list[Frame], frame: Frame) -> Answer:
    for each in unseen:
        bot.observe(each)
    return ask(bot, frame)


def accepts_draw(bot: Bot, frame: Frame) -> bool:
    return bool(bot.accepts_draw(frame))


def choose(bot: Bot, frame: Frame) -> Choice:
    move: object = bot.choose(frame)
    if move is None:
        return None
    if move is OFFER_DRAW:
        return OFFER_DRAW
    if move is ASK_ANY:
        if not frame.can_ask_any:
            raise OperatorError("choose returned ASK_ANY, but frame.can_ask_any is false")
        return ASK_ANY
    if not isinstance(move, chess.Move) or not move:
        raise OperatorError(
            f"choose returned {move!r:.40}, not a chess.Move, ASK_ANY, OFFER_DRAW or None"
        )
    if move.promotion in (chess.PAWN, chess.KING):
        raise OperatorError(
            f"choose returned {move}, which promotes to no piece that a pawn may become"
        )
    return chess.Move.from_uci(move.uci())
