"""Playing a whole game with a bot, over a `Seat`."""

import asyncio
import random
import time
from contextlib import suppress

import chess

from halfboard.bots.bot import Question
from halfboard.bots.from_frame import seconds_for_move
from halfboard.bots.running.player import BotFailed, Player, TryCount, answer_to_draw
from halfboard.client.seat import Seat
from halfboard.game.commands import Action
from halfboard.protocol.frames import Frame
from halfboard.refusal import Refusal

_BAD_TRY_CODES = (
    "must_move_touched",
    "promotion_required",
    "too_many_attempts",
    "impossible_try",
    "must_capture_with_pawn",
)


async def play(
    seat: Seat, player: Player, *, pause: float = 0, leave_after: float | None = None
) -> Frame:
    """Return the last frame. A move takes at least about `pause` seconds, if the clock allows.

    If the bot fails, the game is resigned and `BotFailed` is raised. An
    untimed or correspondence game is left unfinished once the opponent has been shown as away for
    `leave_after` seconds.
    """
    if seat.frame.you is None:
        raise Refusal("not_a_player", "This token holds no seat at that game.")
    seat.watch(player.observe)
    while (frame := seat.frame).status in ("waiting", "active"):
        is_offered = frame.draw_offer not in (None, frame.you)
        if is_offered or (frame.status == "active" and frame.view.to_move == frame.you):
            try:
                if is_offered:
                    await _act(seat, await answer_to_draw(player, frame))
                else:
                    await _take_turn(seat, player, pause)
            except BotFailed:
                await _act(seat, "resign")
                raise
        else:
            is_slow = frame.clock is None or frame.clock.per_move is not None
            is_idle = is_slow and frame.view.to_move in frame.away
            try:
                async with asyncio.timeout(leave_after if is_idle else None):
                    await seat.next_frame()
            except TimeoutError:
                break
    return frame


async def _take_turn(seat: Seat, player: Player, pause: float) -> None:
    ply, count = seat.frame.view.ply, TryCount()
    # The pause is random and much longer than a try, so that the opponent cannot tell from the
    # delay how many tries failed.
    due = time.monotonic() + min(pause, seconds_for_move(seat.frame)) * random.uniform(0.5, 1.5)
    while seat.frame.status == "active" and seat.frame.view.ply == ply:
        count.add()
        choice = await player.choose(seat.frame)
        if await _is_taken_back_before(seat, due):
            return
        if choice is None:
            await _act(seat, "resign")
        elif isinstance(choice, Question):
            await _ask(seat, choice, count)
        else:
            await _try(seat, choice, count)


async def _is_taken_back_before(seat: Seat, due: float) -> bool:
    """Wait until `due`. After a takeback the game can reach the same ply in another position."""
    ply = seat.frame.view.ply
    with suppress(TimeoutError):
        async with asyncio.timeout(due - time.monotonic()):
            while time.monotonic() < due and seat.frame.view.ply == ply:
                await seat.next_frame()
    return seat.frame.view.ply != ply


async def _try(seat: Seat, move: chess.Move, count: TryCount) -> None:
    before = seat.frame
    try:
        await seat.commit(move, ply=before.view.ply)
    except Refusal as refusal:
        if refusal.code in _BAD_TRY_CODES:
            count.last_refusal = refusal.message
        else:
            await _catch_up(seat, before, refusal)


async def _ask(seat: Seat, question: Question, count: TryCount) -> None:
    try:
        await _act(seat, question.value)
    except Refusal as refusal:
        if refusal.code != "already_offered":
            raise
        count.last_refusal = refusal.message


async def _act(seat: Seat, action: Action) -> None:
    before = seat.frame
    try:
        await seat.act(action)
    except Refusal as refusal:
        await _catch_up(seat, before, refusal)


async def _catch_up(seat: Seat, before: Frame, refusal: Refusal) -> None:
    """If the command was refused because the game had moved on, wait for the new frame."""
    if refusal.code not in ("not_active", "not_your_turn", "no_offer", "stale_move"):
        raise refusal
    if seat.frame is before:
        await seat.next_frame()
