"""From a command to the events that it causes. Pure: the time is passed in."""

from typing import assert_never

from halfboard.game import commands as cmd
from halfboard.game.decide import deadlines, offers, seating, turn
from halfboard.game.events import Aborted, Arrived, Event
from halfboard.game.state import Game
from halfboard.refusal import NoSuchGame, Refusal


def decide(game: Game | None, command: cmd.Command, now: int) -> list[Event]:
    """Return the command's events, none if it changes nothing, or raise `Refusal`."""
    if game is None:
        if isinstance(command, cmd.Create):
            return seating.create(command)
        raise NoSuchGame
    if isinstance(command, cmd.ReportLoss):
        return _stop(game) if command.version in (None, game.version) else []
    if game.is_damaged and not game.is_over:
        return _stop(game)
    if isinstance(command, cmd.RepairOutage):
        return deadlines.repair(game, command, now)
    # Any command that finds a deadline passed ends the game, so a late timer gains nobody time.
    if overdue := deadlines.expire(game, now):
        return overdue

    if isinstance(command, cmd.Commit | cmd.Act) and command.ply not in (None, game.ply):
        raise Refusal(
            "stale_move", "The game has moved on since you chose that, so it was dropped."
        )

    match command:
        case cmd.Commit():
            return turn.commit(game, command, now)
        case cmd.Act():
            return offers.act(game, command)
        case cmd.Join():
            return seating.join(game, command.seat)
        case cmd.Decline():
            return seating.decline(game, command.player)
        case cmd.UpdatePresence():
            return deadlines.update_presence(game, command)
        case cmd.Arrive():
            return [Arrived()] if game.awaits_black else []
        case cmd.SetUpBoard():
            return deadlines.allow_set_up(game, command.by)
        case cmd.Create():
            raise Refusal("game_exists", "That game exists already.")
        case _:
            assert_never(command)


def _stop(game: Game) -> list[Event]:
    """Players have seen or heard what the log has lost, so play cannot go on from before that."""
    return [] if game.is_over else [Aborted(is_damaged=True)]
