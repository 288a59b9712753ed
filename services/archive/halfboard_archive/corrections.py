"""What moderators change in games that are already archived."""

import sqlalchemy as sa

from halfboard.bus.connection import Bus, Conflict
from halfboard.refusal import Refusal
from halfboard.rules.types import COLORS
from halfboard.runtime.time import now_ms
from halfboard.storage.database import Database
from halfboard.stores.annulments import ANNULMENTS, Annulment
from halfboard_archive.games import NotArchived
from halfboard_archive.name_tags import rename_in_notes
from halfboard_archive.ratings import give_back
from halfboard_archive.rows import name_columns, record_from
from halfboard_archive.tables import game_notes, game_players, games


class Corrections:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def annul(self, bus: Bus, game_id: str) -> bool:
        """Return False if the game was annulled already. Raises `Refusal`."""
        select = sa.select(games.c.source, games.c.annulled_at).where(games.c.id == game_id)
        game = (await self._database.execute(select)).first()
        if game is None:
            raise NotArchived
        if game.source != "network":
            raise Refusal("bad_request", "Only a game that was played here can be annulled.")
        if game.annulled_at is not None:
            return False
        annulment = Annulment(game_id, now_ms())
        try:
            await ANNULMENTS.append(bus, game_id, annulment, after=0)
        except Conflict:  # someone else has just annulled it
            return False
        await self.apply(annulment)
        return True

    async def apply(self, annulment: Annulment) -> None:
        """Take the game out of ratings and scores, unless it is out already."""
        is_game = games.c.id == annulment.game
        mark = (
            games.update()
            .where(is_game, games.c.annulled_at.is_(None))
            .values(annulled_at=annulment.at)
            .returning(games)
        )
        async with self._database.transaction() as connection:
            row = (await connection.execute(mark)).mappings().first()
            if row and row["rated"]:
                await give_back(connection, record_from(row))
                await connection.execute(games.update().where(is_game).values(rated=False))

    async def rename(self, player: str, name: str) -> None:
        """Put the name on the player's games, and into the tags of everyone's notes on them."""
        listed = game_players.c
        for color in COLORS:
            seated = sa.select(listed.game_id).where(
                listed.player_id == player, listed.color == color
            )
            is_theirs = games.c.id.in_(seated) & (games.c.source == "network")
            annotated = sa.select(games.c.id).join(game_notes).where(is_theirs).distinct()
            async with self._database.transaction() as connection:
                rename = games.update().where(is_theirs).values(name_columns(color, name))
                await connection.execute(rename)
                for game_id in (await connection.scalars(annotated)).all():
                    await rename_in_notes(connection, game_id, color, name)
