"""Deleting imports and uploads. One stays, on nobody's list, while others have notes on it."""

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from halfboard.game.names import ERASED_NAME
from halfboard_archive.import_quota import forget_usage
from halfboard_archive.name_tags import rename_in_notes
from halfboard_archive.rows import name_columns
from halfboard_archive.tables import game_notes, game_players, game_texts, games, metadata


async def disown_game(connection: AsyncConnection, player: str, game_id: str) -> None:
    """Delete all that is the owner's: the listing, their notes, the file's text and their name."""
    await forget_usage(connection, game_id)
    source = await _lock(connection, game_id)
    unlist = game_players.delete().where(game_players.c.game_id == game_id)
    color = await connection.scalar(unlist.returning(game_players.c.color))
    if color and source == "solo":
        name = name_columns(color, ERASED_NAME)
        await connection.execute(games.update().where(games.c.id == game_id).values(name))
        await rename_in_notes(connection, game_id, color, ERASED_NAME)
    await connection.execute(game_texts.delete().where(game_texts.c.game_id == game_id))
    await connection.execute(game_notes.delete().filter_by(game_id=game_id, player_id=player))
    await delete_if_unwanted(connection, game_id)


async def delete_notes_of(connection: AsyncConnection, player: str) -> None:
    noted = sa.select(game_notes.c.game_id).filter_by(player_id=player)
    unlisted = noted.where(~sa.exists().where(game_players.c.game_id == game_notes.c.game_id))
    game_ids = sorted(await connection.scalars(unlisted))
    await connection.execute(game_notes.delete().filter_by(player_id=player))
    for game_id in game_ids:
        await delete_if_unwanted(connection, game_id)


async def delete_if_unwanted(connection: AsyncConnection, game_id: str) -> None:
    """Delete an import or an upload that nobody lists or has notes on."""
    is_listed = sa.exists().where(game_players.c.game_id == game_id)
    is_noted = sa.exists().where(game_notes.c.game_id == game_id, game_notes.c.pgn.is_not(None))
    source = await _lock(connection, game_id)
    if source == "network" or await connection.scalar(sa.select(is_listed | is_noted)):
        return
    for table in metadata.sorted_tables:
        if any(key.references(games) for key in table.foreign_keys):
            await connection.execute(table.delete().where(table.c.game_id == game_id))
    await connection.execute(games.delete().where(games.c.id == game_id))


async def _lock(connection: AsyncConnection, game_id: str) -> str | None:
    """Wait for any notes that are being written on the game, and return its source."""
    select = sa.select(games.c.source).where(games.c.id == game_id).with_for_update()
    source: str | None = await connection.scalar(select)
    return source
