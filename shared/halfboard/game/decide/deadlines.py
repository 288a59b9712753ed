"""Deadlines: clocks that run out, players who stay away, and invitations that expire."""

from typing import NamedTuple

from halfboard.game import events as ev
from halfboard.game.commands import RepairOutage, UpdatePresence
from halfboard.game.state import Game
from halfboard.rules.types import COLORS, DRAW, Color, Reason, opponent, side, win_for

INVITATION_MS = 24 * 60 * 60 * 1000


class _Forfeit(NamedTuple):
    at: int
    color: Color
    reason: Reason


def next_deadline(game: Game) -> int | None:
    """Return the moment at which the game ends if nobody does anything."""
    if game.status == "waiting":
        return game.created_at + INVITATION_MS
    forfeit = _first_forfeit(game)
    return forfeit.at if forfeit else None


def expire(game: Game, now: int) -> list[ev.Event]:
    deadline = next_deadline(game)
    if deadline is None or now < deadline:
        return []
    forfeit = _first_forfeit(game)
    if forfeit is None or game.can_abort:
        return [ev.Aborted()]
    other = opponent(forfeit.color)
    result = DRAW if game.board.has_insufficient_material(side(other)) else win_for(other)
    return [ev.Ended(result, forfeit.reason, forfeit.color)]


def update_presence(game: Game, command: UpdatePresence) -> list[ev.Event]:
    if game.status != "active":
        return []
    return [
        ev.CameBack(color) if color in game.away else ev.WentAway(color, command.allowance)
        for color in COLORS
        if (color in game.away) != (color in command.absent)
    ]


def repair(game: Game, command: RepairOutage) -> list[ev.Event]:
    return [ev.OutageRepaired(command.since)] if _first_forfeit(game) else []


def _first_forfeit(game: Game) -> _Forfeit | None:
    if not game.away and not game.clock:
        return None
    forfeits = [_Forfeit(away.ends_at, color, "abandonment") for color, away in game.away.items()]
    if game.clock and game.clock.falls_at is not None:
        forfeits.append(_Forfeit(game.clock.falls_at, game.to_move, "timeout"))
    # If both sides run out at the same moment, the side to move forfeits.
    return min(forfeits, key=lambda it: (it.at, it.color != game.to_move), default=None)
