"""Each player's private notes on games."""

import sqlalchemy as sa

from halfboard.bus.contracts import NewNotes, PlayersGame
from halfboard.protocol.review import Notes
from halfboard.refusal import Refusal
from halfboard.storage.database import Database
from halfboard_archive.games import require_game
from halfboard_archive.tables import game_notes

_NONE = Notes(None, 0)


class NotesStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def read(self, whose: PlayersGame) -> Notes:
        select = sa.select(game_notes.c.pgn, game_notes.c.revision).where(_of(whose))
        async with self._database.transaction() as connection:
            await require_game(connection, whose.game)
            row = (await connection.execute(select)).first()
        return Notes(*row) if row else _NONE

    async def write(self, new: NewNotes) -> Notes:
        """Save the notes, or raise `Refusal` if they have changed since the writer read them."""
        blank = {"game_id": new.game, "player_id": new.player, "revision": _NONE.revision}
        saved = Notes(new.notes.pgn, new.notes.revision + 1)
        update = (
            game_notes.update()
            .where(_of(new), game_notes.c.revision == new.notes.revision)
            .values(pgn=saved.pgn, revision=saved.revision)
        )
        async with self._database.transaction() as connection:
            await require_game(connection, new.game)
            await connection.execute(self._database.insert_new(game_notes), blank)
            if not (await connection.execute(update)).rowcount:
                raise Refusal("stale_notes", "These notes have been changed somewhere else.")
        return saved


def _of(whose: PlayersGame) -> sa.ColumnElement[bool]:
    return (game_notes.c.game_id == whose.game) & (game_notes.c.player_id == whose.player)
