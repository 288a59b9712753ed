"""Storing finished games and fetching them."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec
import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from halfboard.bus.contracts import AddedImports, Imports, PlayersGame, Solo
from halfboard.protocol.games import SeatAssignment
from halfboard.records.archived_game import ArchivedGame
from halfboard.records.details import Details
from halfboard.records.finished_game import FinishedGame
from halfboard.records.record import Record, to_milliseconds
from halfboard.refusal import Refusal
from halfboard.rules.types import COLORS, Color
from halfboard.storage.database import Database
from halfboard_archive.deleting import disown_game
from halfboard_archive.import_quota import ImportQuota
from halfboard_archive.ratings import RatingStore
from halfboard_archive.rows import record_from, row_of, state_row
from halfboard_archive.tables import game_details, game_players, game_states, game_texts, games

_Rows = dict[sa.Table, list[dict[str, Any]]]


class NotArchived(Refusal):
    def __init__(self) -> None:
        super().__init__("not_archived", "The record is ready once the game is over.")


class GameStore:
    """Adding a game again changes nothing."""

    def __init__(self, database: Database, ratings: RatingStore) -> None:
        self._database = database
        self._ratings = ratings

    async def add_finished(self, game: FinishedGame) -> bool:
        """Archive the game, and return whether its record is new."""
        if game.record is None:
            return False
        async with self._database.transaction() as connection:
            is_new = await self._add(connection, game.record, game.details, _colors_of(game))
            await self._insert(connection, {game_states: _state_rows(game)})
            if is_new and game.rated:
                await self._ratings.apply(connection, game.record, game.people)
        return is_new

    async def add_many_finished(self, finished: Sequence[FinishedGame]) -> None:
        """Archive unrated games in one transaction, and rated ones one by one."""
        rows: _Rows = {games: [], game_details: [], game_players: [], game_states: []}
        for game in finished:
            if game.record is None or game.rated:
                await self.add_finished(game)
            else:
                rows[games].append(row_of(game.record))
                rows[game_details].append(_details_row(game.id, game.details))
                rows[game_players] += _player_rows(game.record, _colors_of(game))
                rows[game_states] += _state_rows(game)
        async with self._database.transaction() as connection:
            await self._insert(connection, rows)

    async def add_solo(self, solo: Solo) -> None:
        game, players = solo.game, {solo.player: solo.game.human_color}
        async with self._database.transaction() as connection:
            if not await self._add(connection, game.record, game.details, players):
                # It may have been deleted, and kept for someone's notes.
                await self._insert(connection, {game_players: _player_rows(game.record, players)})

    async def add_imports(self, imports: Imports, quota: ImportQuota) -> AddedImports:
        """Raises `Refusal` if the games do not fit into the player's quota."""
        async with self._database.transaction() as connection:
            await quota.lock(connection, imports.player)
            twins = await _held_twins(connection, imports)
            fresh = [game for game in imports.games if game.record.id not in twins]
            lengths = {game.record.id: len(game.pgn or "") for game in fresh}
            await quota.charge(connection, imports.player, lengths)
            new = await self._list_imports(connection, imports, fresh) if fresh else []
            for color in COLORS:
                ids = [twins.get(it, it) for it, side in imports.sides.items() if side == color]
                own = game_players.update().where(game_players.c.game_id.in_(ids))
                await connection.execute(own.values(color=color))
            return AddedImports(new, twins)

    async def delete_import(self, whose: PlayersGame) -> None:
        owned = (
            sa.select(games.c.id)
            .join(game_players)
            .where(
                games.c.id == whose.game,
                games.c.source != "network",
                game_players.c.player_id == whose.player,
            )
        )
        async with self._database.transaction() as connection:
            await require_game(connection, whose.game)
            if await connection.scalar(owned) is None:
                raise Refusal(
                    "not_an_import", "Only a game that you imported or uploaded can be deleted."
                )
            await disown_game(connection, whose.player, whose.game)

    async def side(self, whose: PlayersGame) -> SeatAssignment:
        listed = game_players.c
        select = sa.select(listed.color).where(
            listed.game_id == whose.game, listed.player_id == whose.player
        )
        async with self._database.transaction() as connection:
            await require_game(connection, whose.game)
            return SeatAssignment(whose.game, await connection.scalar(select))

    async def record(self, game_id: str) -> Record:
        return record_from(await self._row(sa.select(games), game_id))

    async def archived_game(self, game_id: str) -> ArchivedGame:
        select = sa.select(games, game_details.c.details, game_texts.c.pgn).select_from(
            games.outerjoin(game_details).outerjoin(game_texts)
        )
        row = await self._row(select, game_id)
        details = msgspec.json.decode(row["details"], type=Details) if row["details"] else None
        return ArchivedGame(record_from(row), details, row["pgn"])

    async def _add(
        self,
        connection: AsyncConnection,
        record: Record,
        details: Details | None,
        players: Mapping[str, Color],
    ) -> bool:
        insert = self._database.insert_new
        if not (await connection.execute(insert(games), row_of(record))).rowcount:
            return False
        if details:
            await connection.execute(insert(game_details), _details_row(record.id, details))
        await connection.execute(insert(game_players), _player_rows(record, players))
        return True

    async def _list_imports(
        self, connection: AsyncConnection, imports: Imports, fresh: list[ArchivedGame]
    ) -> list[str]:
        """Return the ids of the games that the player did not have."""
        rows: _Rows = {
            games: [row_of(game.record) for game in fresh],
            game_texts: [{"game_id": game.record.id, "pgn": game.pgn} for game in fresh],
            game_details: [_details_row(it.record.id, it.details) for it in fresh if it.details],
        }
        await self._insert(connection, rows)
        listed = {"player_id": imports.player, "color": None}
        listings = [
            {**listed, "game_id": game.record.id, "listed_at": imports.listed_at - place}
            for place, game in enumerate(fresh)
        ]
        insert = self._database.insert_new(game_players).returning(game_players.c.game_id)
        return list(await connection.scalars(insert, listings))

    async def _row(self, select: sa.Select[*tuple[Any, ...]], game_id: str) -> sa.RowMapping:
        found = await self._database.execute(select.where(games.c.id == game_id))
        if row := found.mappings().first():
            return row
        raise NotArchived

    async def _insert(self, connection: AsyncConnection, rows: _Rows) -> None:
        for table, values in rows.items():
            if values:
                await connection.execute(self._database.insert_new(table), values)


async def _held_twins(connection: AsyncConnection, imports: Imports) -> dict[str, str]:
    """Map each game that the player has only under other rules to the id that it has there."""
    ids = [each for game_id, twins in imports.twins.items() for each in (game_id, *twins)]
    listed = sa.select(game_players.c.game_id).filter_by(player_id=imports.player)
    held = set(await connection.scalars(listed.where(game_players.c.game_id.in_(ids))))
    return {
        game_id: twin
        for game_id, twins in imports.twins.items()
        for twin in twins
        if twin in held and game_id not in held
    }


def _colors_of(game: FinishedGame) -> dict[str, Color]:
    return {player: color for color, player in game.people.items()}


def _state_rows(game: FinishedGame) -> list[dict[str, Any]]:
    return [state_row(game.state)] if game.state else []


def _details_row(game_id: str, details: Details) -> dict[str, Any]:
    return {"game_id": game_id, "details": msgspec.json.encode(details).decode()}


def _player_rows(record: Record, players: Mapping[str, Color]) -> list[dict[str, Any]]:
    listed = {"game_id": record.id, "listed_at": to_milliseconds(record.ended_at)}
    return [{**listed, "player_id": player, "color": color} for player, color in players.items()]


async def require_game(connection: AsyncConnection, game_id: str) -> None:
    if await connection.scalar(sa.select(games.c.id).where(games.c.id == game_id)) is None:
        raise NotArchived
