"""Where a room gets its game from: the log, the archive once it is over, and the names."""

from halfboard.bus import contracts
from halfboard.bus.connection import Bus
from halfboard.bus.log import GameLog, Stored
from halfboard.game.events import is_over_by
from halfboard.game.names import LookUpNames, people_in, with_names
from halfboard.game.state import Game
from halfboard.refusal import Refusal, Unavailable

ARCHIVE_SECONDS = 2


class GameSources:
    def __init__(self, bus: Bus, log: GameLog, look_up_names: LookUpNames) -> None:
        self.log = log
        self._bus = bus
        self._look_up_names = look_up_names

    async def named(self, game: Game) -> Game:
        return with_names(game, await self._look_up_names(people_in(game)))

    async def archived(self, game_id: str, last: Stored | None) -> Game | None:
        """Return the game as it ended, or None if it has to be replayed from the log."""
        if last and not is_over_by(last.entry):
            return None
        try:
            state = await contracts.GET_FINAL_STATE.call(
                self._bus, game_id, timeout_seconds=ARCHIVE_SECONDS
            )
        except Unavailable:
            if last is None:  # it may have been trimmed from the log
                raise
            return None
        except Refusal:
            return None
        return state.to_game()
