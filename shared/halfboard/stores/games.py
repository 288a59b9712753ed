"""The games' logs."""

from halfboard.eventstore.log import Log
from halfboard.eventstore.replica import Decider
from halfboard.game.commands import Command
from halfboard.game.decide import decide
from halfboard.game.events import LOG_FORMAT, Entry
from halfboard.game.evolve import apply
from halfboard.game.ids import partition_of
from halfboard.game.state import Game
from halfboard.refusal import NoSuchGame


def address(game_id: str) -> str:
    return f"{partition_of(game_id)}.{game_id}"


def _entry(
    game_id: str, game: Game | None, command: Command, command_id: str | None, now: int
) -> Entry | None:
    if events := decide(game, command, now):
        return Entry(game_id, game.version + 1 if game else 1, command_id, now, tuple(events))
    return None


GAMES = Log("GAMES", "game", Entry, LOG_FORMAT, NoSuchGame, address)
GAME = Decider[Game, Command, Entry](
    GAMES,
    _entry,
    lambda game, stored: apply(game, stored.entry),
    command_of=lambda entry: entry.command,
    number_of=lambda entry: entry.version,
)
