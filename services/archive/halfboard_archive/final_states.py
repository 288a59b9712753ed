"""Each played game as it ended, which the gateway shows without reading the log."""

import msgspec
import sqlalchemy as sa

from halfboard.records.final_state import FinalState
from halfboard.storage.database import Database
from halfboard_archive.games import NotArchived
from halfboard_archive.rows import state_row
from halfboard_archive.tables import game_states

_states = msgspec.json.Decoder(FinalState)


class FinalStateStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def read(self, game_id: str) -> FinalState:
        """Raises `NotArchived`."""
        select = sa.select(game_states.c.state).where(game_states.c.game_id == game_id)
        if state := await self._database.scalar(select):
            return _states.decode(state)
        raise NotArchived

    async def write(self, state: FinalState) -> None:
        row = state_row(state)
        async with self._database.transaction() as connection:
            await connection.execute(self._database.insert_new(game_states), row)
            await connection.execute(
                game_states.update().where(game_states.c.game_id == state.id), row
            )
