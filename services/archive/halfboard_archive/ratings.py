"""Glicko-2 ratings, one for each player and mode. Every game is a rating period of its own."""

from typing import get_args

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from halfboard.bus.contracts import RatingQuery
from halfboard.protocol.lobby import RatingPoint, RatingSummary
from halfboard.records.record import Record, to_datetime, to_milliseconds
from halfboard.rules.types import DRAW, Color, Mode, opponent, win_for
from halfboard.storage.database import Database
from halfboard_archive.glicko import Rating, after_games, after_idling
from halfboard_archive.tables import game_players, rating_history, ratings

NEWCOMER = {"rating": 1500.0, "deviation": 350.0, "volatility": 0.06, "games": 0, "rated_at": 0}
IDLE_PERIOD_MS = 7 * 24 * 60 * 60 * 1000
"""A rating's deviation grows for each period of this length without a game."""
MAX_HISTORY = 1000


class RatingStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def apply(
        self, connection: AsyncConnection, game: Record, players: dict[Color, str]
    ) -> None:
        """Update both ratings, in the transaction that archives the game so that it counts once."""
        at = to_milliseconds(game.ended_at) or 0
        before = {}
        # Locked in one order, so that two games of the same players cannot deadlock.
        for color, player in sorted(players.items(), key=lambda seated: seated[1]):
            row = {"player_id": player, "mode": game.mode, **NEWCOMER}
            await connection.execute(self._database.insert_new(ratings), row)
            select = sa.select(ratings).where(_of(player, game.mode)).with_for_update()
            before[color] = (await connection.execute(select)).mappings().one()

        for color, own in before.items():
            score = 0.5 if game.result == DRAW else float(game.result == win_for(color))
            other = _rating_at(before[opponent(color)], at)
            new = after_games(_rating_at(own, at), [(other, score)])
            player, games = own["player_id"], own["games"] + 1
            await connection.execute(
                ratings.update().where(_of(player, game.mode)),
                {**new._asdict(), "games": games, "rated_at": at},
            )
            gain = new.deviation**-2 - own["deviation"] ** -2
            await connection.execute(
                rating_history.insert(),
                {"player_id": player, "mode": game.mode, "games": games, "at": at}
                | {"rating": new.rating, "game_id": game.id, "precision_gain": gain},
            )

    async def current(self, query: RatingQuery) -> int:
        select = sa.select(ratings.c.rating).where(_of(query.player, query.mode))
        return round(await self._database.scalar(select) or NEWCOMER["rating"])

    async def summaries(self, player: str) -> dict[Mode, RatingSummary]:
        return {mode: await self._summary(player, mode) for mode in get_args(Mode)}

    async def _summary(self, player: str, mode: Mode) -> RatingSummary:
        past = rating_history.c
        latest = (
            sa.select(past.at, past.rating)
            .where(past.player_id == player, past.mode == mode)
            .order_by(past.games.desc())
            .limit(MAX_HISTORY)
        )
        async with self._database.transaction() as connection:
            found = await connection.execute(sa.select(ratings).where(_of(player, mode)))
            now = found.mappings().first() or NEWCOMER
            points = (await connection.execute(latest)).all()
        history = [RatingPoint(to_datetime(at), round(rating)) for at, rating in reversed(points)]
        return RatingSummary(
            round(now["rating"]), round(now["deviation"]), round(now["games"]), history
        )


async def give_back(connection: AsyncConnection, game: Record) -> None:
    """Undo what the game did to its players' ratings. Their later games keep their effect."""
    seated = sa.select(game_players.c.player_id).where(game_players.c.game_id == game.id)
    for player in sorted(await connection.scalars(seated)):  # the order in which `apply` locks
        await _give_back(connection, game, player)


async def _give_back(connection: AsyncConnection, game: Record, player: str) -> None:
    past = rating_history.c
    is_theirs = (past.player_id == player) & (past.mode == game.mode)
    is_unlabelled = past.game_id.is_(None) & (past.at == to_milliseconds(game.ended_at))
    find = sa.select(rating_history).where(is_theirs, (past.game_id == game.id) | is_unlabelled)
    lock = sa.select(ratings.c.deviation).where(_of(player, game.mode)).with_for_update()
    deviation = await connection.scalar(lock)
    point = (await connection.execute(find)).first()
    if deviation is None or point is None:
        return

    previous = sa.select(past.rating).where(is_theirs, past.games == point.games - 1)
    gain = point.rating - (await connection.scalar(previous) or NEWCOMER["rating"])
    precision = max(deviation**-2 - (point.precision_gain or 0), NEWCOMER["deviation"] ** -2)
    await connection.execute(
        ratings.update()
        .where(_of(player, game.mode))
        .values(
            rating=ratings.c.rating - gain, deviation=precision**-0.5, games=ratings.c.games - 1
        )
    )
    await connection.execute(rating_history.delete().where(is_theirs, past.games == point.games))
    # Renumber by way of negative numbers, since the key is checked after each row.
    update = rating_history.update().where(is_theirs)
    later = update.where(past.games > point.games)
    await connection.execute(later.values(games=1 - past.games, rating=past.rating - gain))
    await connection.execute(update.where(past.games < 0).values(games=-past.games))


def _of(player: str, mode: Mode) -> sa.ColumnElement[bool]:
    return (ratings.c.player_id == player) & (ratings.c.mode == mode)


def _rating_at(row: sa.RowMapping, at: int) -> Rating:
    stored = Rating(row["rating"], row["deviation"], row["volatility"])
    idle_periods = max(0, at - row["rated_at"]) // IDLE_PERIOD_MS
    return after_idling(stored, idle_periods, NEWCOMER["deviation"])
