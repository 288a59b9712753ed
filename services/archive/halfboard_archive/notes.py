"""Each player's private notes on games."""

import re

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from halfboard.bus.contracts import NewNotes, PlayersGame
from halfboard.game.names import ERASED_NAME
from halfboard.protocol.review import Notes
from halfboard.refusal import Refusal
from halfboard.rules.types import COLORS, Color
from halfboard.storage.database import Database
from halfboard_archive.games import require_game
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
            await require_game(connection, new.game)
            await connection.execute(self._database.insert_new(game_notes), blank)
            # A page that was open before a player's deletion still has their name.
            pgn = new.notes.pgn
            for color in await _erased_sides(connection, new.game):
                pgn = pgn and _with_name(pgn, color, ERASED_NAME)
            saved = Notes(pgn, new.notes.revision + 1)
            update = (
                game_notes.update()
                .where(_of(new), game_notes.c.revision == new.notes.revision)
                .values(pgn=saved.pgn, revision=saved.revision)
            )
            if not (await connection.execute(update)).rowcount:
                raise Refusal("stale_notes", "These notes have been changed somewhere else.")
        return saved


async def rename_in_notes(
    connection: AsyncConnection, game_id: str, color: Color, name: str
) -> None:
    """Replace the side's tag in everyone's notes on the game."""
    select = sa.select(game_notes).where(game_notes.c.game_id == game_id).with_for_update()
    for row in (await connection.execute(select)).all():
        update = game_notes.update().where(_of(PlayersGame(row.player_id, game_id)))
        await connection.execute(update.values(pgn=row.pgn and _with_name(row.pgn, color, name)))


async def _erased_sides(connection: AsyncConnection, game_id: str) -> list[Color]:
    select = (
        sa.select(games.c.white_name, games.c.black_name)
        .where(games.c.id == game_id, games.c.source == "network")
        .with_for_update(read=True)
    )
    names = (await connection.execute(select)).first() or ()
    return [color for color, name in zip(COLORS, names, strict=False) if name == ERASED_NAME]


def _with_name(pgn: str, color: Color, name: str) -> str:
    tag = "White" if color == "w" else "Black"
    escaped = name.replace("\\", "\\\\").replace('"', '\\"')
    return re.sub(rf'\[{tag} "(?:[^"\\]|\\.)*"\]', lambda _: f'[{tag} "{escaped}"]', pgn)


def _of(whose: PlayersGame) -> sa.ColumnElement[bool]:
    return (game_notes.c.game_id == whose.game) & (game_notes.c.player_id == whose.player)
