"""Erasing a deleted player. Games against others are kept for them, without the name."""

import sqlalchemy as sa

from halfboard.game.names import ERASED_NAME
from halfboard.storage.database import Database
from halfboard_archive.deleting import delete_notes_of, disown_game
from halfboard_archive.name_tags import rename_in_notes
from halfboard_archive.rows import name_columns
from halfboard_archive.tables import (
    erased_players,
    game_players,
    games,
    import_usage,
    rating_history,
)

GAMES_AT_A_TIME = 100


class Erasures:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def erase(self, player: str) -> None:
        """Safe to repeat.

        The last rating stays, under an id that leads nowhere. A game of theirs that is archived
        later must change the opponent's rating as it would have, or a rebuild would differ.
        """
        await self._database.execute(self._database.insert_new(erased_players), {"id": player})
        while await self._erase_some_games(player):
            pass
        async with self._database.transaction() as connection:
            await delete_notes_of(connection, player)
            for table in (rating_history, import_usage):
                await connection.execute(table.delete().where(table.c.player_id == player))
        await self._database.flush_deletions()

    async def repeat_for(self, players: list[str]) -> None:
        """Call this after storing something of theirs, in case they were erased meanwhile."""
        select = sa.select(erased_players.c.id).where(erased_players.c.id.in_(players))
        async with self._database.transaction() as connection:
            erased = await connection.scalars(select)
        for player in erased:
            await self.erase(player)

    async def _erase_some_games(self, player: str) -> bool:
        listed = game_players.c
        select = (
            sa.select(games.c.id, games.c.source, listed.color)
            .join_from(game_players, games)
            .where(listed.player_id == player)
            .limit(GAMES_AT_A_TIME)
        )
        rows = (await self._database.execute(select)).all()
        for game_id, source, color in rows:
            async with self._database.transaction() as connection:
                if source != "network":
                    await disown_game(connection, player, game_id)
                    continue
                name = name_columns(color, ERASED_NAME)
                await connection.execute(games.update().where(games.c.id == game_id).values(name))
                await rename_in_notes(connection, game_id, color, ERASED_NAME)
                await connection.execute(
                    game_players.delete().where(
                        listed.game_id == game_id, listed.player_id == player
                    )
                )
        return bool(rows)
