"""Replacing a player's name in the tags of notes."""

import re

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from halfboard.rules.types import Color
from halfboard_archive.tables import game_notes


async def rename_in_notes(
    connection: AsyncConnection, game_id: str, color: Color, name: str
) -> None:
    """Replace the side's tag in everyone's notes on the game."""
    on_game = game_notes.c.game_id == game_id
    select = sa.select(game_notes).where(on_game).with_for_update()
    for row in (await connection.execute(select)).all():
        update = game_notes.update().where(on_game, game_notes.c.player_id == row.player_id)
        await connection.execute(update.values(pgn=row.pgn and with_name(row.pgn, color, name)))


def with_name(pgn: str, color: Color, name: str) -> str:
    tag = "White" if color == "w" else "Black"
    escaped = name.replace("\\", "\\\\").replace('"', '\\"')
    return re.sub(rf'\[{tag} "(?:[^"\\]|\\.)*"\]', lambda _: f'[{tag} "{escaped}"]', pgn)
