"""Erasing a deleted player. Games against others are kept for them, without the name."""

import sqlalchemy as sa

from halfboard.bus import contracts
from halfboard.bus.connection import Bus
from halfboard.game.events import ERASED_NAME
from halfboard.storage.database import Database
from halfboard_archive.games import delete_game
from halfboard_archive.rows import name_columns
from halfboard_archive.tables import (
    aborted_seats,
    erased_players,
    game_notes,
    game_players,
    games,
    rating_history,
    ratings,
)

GAMES_AT_A_TIME = 100
REWRITE_SECONDS = 60


class Erasures:
    def __init__(self, database: Database, bus: Bus) -> None:
        self._database = database
        self._bus = bus

    async def erase(self, player: str) -> None:
        """Safe to repeat: a game's row is deleted only after the name has left that game's log."""
        async with self._database.transaction() as connection:
            await connection.execute(self._database.insert_new(erased_players), {"id": player})
        while await self._erase_some_games(player):
            pass
        async with self._database.transaction() as connection:
            aborted = sa.select(aborted_seats.c.game_id).where(aborted_seats.c.player_id == player)
            game_ids = (await connection.scalars(aborted)).all()
        for game_id in game_ids:
            await self._erase_from_log(player, game_id)
        async with self._database.transaction() as connection:
            # Delete only the rows just handled. A game archived meanwhile still has to be erased.
            seats = aborted_seats.c
            await connection.execute(
                aborted_seats.delete().where(seats.player_id == player, seats.game_id.in_(game_ids))
            )
            for table in (game_notes, rating_history, ratings):
                await connection.execute(table.delete().where(table.c.player_id == player))

    async def repeat_for(self, players: list[str]) -> None:
        """Erase again any of these players who were deleted before their game was archived."""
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
        async with self._database.transaction() as connection:
            rows = (await connection.execute(select)).all()
        for game_id, source, color in rows:
            if source == "network":
                await self._erase_from_log(player, game_id)
            async with self._database.transaction() as connection:
                if source != "network":
                    await delete_game(connection, game_id)
                    continue
                name = name_columns(color, ERASED_NAME)
                await connection.execute(games.update().where(games.c.id == game_id).values(name))
                await connection.execute(
                    game_players.delete().where(
                        listed.game_id == game_id, listed.player_id == player
                    )
                )
        return bool(rows)

    async def _erase_from_log(self, player: str, game_id: str) -> None:
        whose = contracts.PlayersGame(player, game_id)
        await contracts.ERASE_NAME.call(self._bus, whose, timeout_seconds=REWRITE_SECONDS)
