"""Each player's private notes on games."""

import sqlalchemy as sa

from halfboard.bus.contracts import NewNotes, PlayersGame
from halfboard.game.names import ERASED_NAME
from halfboard.protocol.review import Notes
from halfboard.refusal import Refusal
from halfboard.rules.types import COLORS
from halfboard.storage.database import Database
from halfboard_archive.deleting import delete_if_unwanted
from halfboard_archive.games import NotArchived, require_game
from halfboard_archive.name_tags import with_name
from halfboard_archive.tables import game_notes, games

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
        async with self._database.transaction() as connection:
            # Locked, so that the game is neither deleted nor renamed meanwhile.
            lock = sa.select(games).filter_by(id=new.game).with_for_update()
            if not (game := (await connection.execute(lock)).first()):
                raise NotArchived
            await connection.execute(self._database.insert_new(game_notes), blank)
            # A page that was open before a player's deletion still has their name.
            pgn = new.notes.pgn
            for color, name in zip(COLORS, (game.white_name, game.black_name), strict=True):
                if pgn and name == ERASED_NAME and game.source != "import":
                    pgn = with_name(pgn, color, ERASED_NAME)
            saved = Notes(pgn, new.notes.revision + 1)
            update = (
                game_notes.update()
                .where(_of(new), game_notes.c.revision == new.notes.revision)
                .values(pgn=saved.pgn, revision=saved.revision)
            )
            if not (await connection.execute(update)).rowcount:
                raise Refusal("stale_notes", "These notes have been changed somewhere else.")
            if pgn is None:
                await delete_if_unwanted(connection, new.game)
        return saved


def _of(whose: PlayersGame) -> sa.ColumnElement[bool]:
    return (game_notes.c.game_id == whose.game) & (game_notes.c.player_id == whose.player)
