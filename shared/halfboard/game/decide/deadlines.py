"""Deadlines: clocks that run out, players who stay away, and invitations that expire."""

from typing import NamedTuple

from halfboard.game import events as ev
from halfboard.game.commands import RepairOutage, UpdatePresence
from halfboard.game.state import Game
from halfboard.rules.types import COLORS, DRAW, Color, Reason, opponent, side, win_for

INVITATION_MS = 24 * 60 * 60 * 1000
CORRESPONDENCE_INVITATION_MS = 14 * 24 * 60 * 60 * 1000
BOT_WAITS_MS = 14 * 24 * 60 * 60 * 1000
"""How long a player may stay away from an untimed game against a house bot."""
SET_UP_MS = 3 * 60 * 1000
"""A self-moving board takes about two minutes to set up its pieces."""


class _Forfeit(NamedTuple):
    at: int
    color: Color
    reason: Reason


def next_deadline(game: Game) -> int | None:
    """Return the moment at which the game ends if nobody does anything."""
    if game.status == "waiting":
        lasts = CORRESPONDENCE_INVITATION_MS if game.is_correspondence else INVITATION_MS
        return game.created_at + lasts
    forfeit = _first_forfeit(game)
    return forfeit.at if forfeit else None


def expire(game: Game, now: int) -> list[ev.Event]:
    deadline = next_deadline(game)
    if deadline is None or now < deadline:
        return []
    forfeit = _first_forfeit(game)
    if forfeit is None or game.can_abort or game.awaits_black:
        return [ev.Aborted()]
    other = opponent(forfeit.color)
    result = win_for(other) if game.variant.could_win(game.board, side(other)) else DRAW
    return [ev.Ended(result, forfeit.reason, forfeit.color)]


def allow_set_up(game: Game, color: Color) -> list[ev.Event]:
    return [ev.SetUpAllowed(color, SET_UP_MS)] if game.can_allow_set_up(color) else []


def update_presence(game: Game, command: UpdatePresence) -> list[ev.Event]:
    if not tracks_presence(game):
        return []
    return [
        ev.CameBack(color)
        if color in game.away
        else ev.WentAway(color, BOT_WAITS_MS if bot_waits_for(game, color) else command.allowance)
        for color in COLORS
        if (color in game.away) != (color in command.absent)
    ]


def tracks_presence(game: Game) -> bool:
    """By correspondence only a house bot cares who is there: it leaves when its opponent does."""
    if game.status != "active":
        return False
    return not game.is_correspondence or any(seat.bot for seat in game.seats.values())


def bot_waits_for(game: Game, color: Color) -> bool:
    is_slow = game.clock is None or game.is_correspondence
    return is_slow and bool(game.seats[opponent(color)].bot)


def repair(game: Game, command: RepairOutage, now: int) -> list[ev.Event]:
    """`now` is when the outage ended. A game that has changed since then is repaired already."""
    is_due = game.updated_at < now and _first_forfeit(game)
    return [ev.OutageRepaired(command.since)] if is_due else []


def _first_forfeit(game: Game) -> _Forfeit | None:
    if not (game.away or game.clock or game.first_move_due):
        return None
    absences = {} if game.is_correspondence else game.away
    forfeits = [_Forfeit(away.ends_at, color, "abandonment") for color, away in absences.items()]
    if game.clock and game.clock.falls_at is not None:
        forfeits.append(_Forfeit(game.clock.falls_at, game.to_move, "timeout"))
    if game.first_move_due:
        forfeits.append(_Forfeit(game.first_move_due, game.to_move, "abandonment"))
    # If both sides run out at the same moment, the side to move forfeits.
    return min(forfeits, key=lambda it: (it.at, it.color != game.to_move), default=None)
