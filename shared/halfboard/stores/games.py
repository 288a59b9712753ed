"""The games' logs."""

from halfboard.eventstore.log import Log
from halfboard.eventstore.replica import Decider
from halfboard.eventstore.split_log import SplitLog
from halfboard.game.commands import Command, ReportLoss
from halfboard.game.decide import decide
from halfboard.game.events import LOG_FORMAT, Entry
from halfboard.game.evolve import apply_stored
from halfboard.game.state import Game
from halfboard.refusal import NoSuchGame

STREAMS = 8


def _entry(
    game_id: str, game: Game | None, command: Command, command_id: str | None, now: int
) -> Entry | None:
    if events := decide(game, command, now):
        return Entry(game_id, game.version + 1 if game else 1, command_id, now, tuple(events))
    return None


GAMES = SplitLog(
    "GAMES", [Log(f"GAMES_{n}", f"game{n}", Entry, LOG_FORMAT, NoSuchGame) for n in range(STREAMS)]
)
GAME = Decider[Game, Command, Entry](
    GAMES,
    _entry,
    lambda game, stored: apply_stored(game, stored.entry),
    command_of=lambda entry: entry.command,
    number_of=lambda entry: entry.version,
    after_loss=ReportLoss(),
)
