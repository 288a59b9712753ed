"""How players compare: by rating, and in their games against each other."""

import sqlalchemy as sa

from halfboard.bus.contracts import RatedPlayer, RatingsQuery, ScoreQuery
from halfboard.protocol.standings import Score
from halfboard.rules.types import DRAW, win_for
from halfboard.storage.database import Database
from halfboard_archive.tables import game_players, game_states, games, ratings


class Standings:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def best(self, query: RatingsQuery) -> list[RatedPlayer]:
        select = (
            sa.select(ratings)
            .where(ratings.c.mode == query.mode, ratings.c.games > 0)
            .order_by(ratings.c.rating.desc(), ratings.c.player_id)
            .offset(query.offset)
            .limit(query.limit)
        )
        rows = await self._database.execute(select)
        return [
            RatedPlayer(r.player_id, round(r.rating), round(r.deviation), r.games) for r in rows
        ]

    async def score(self, query: ScoreQuery) -> Score:
        own, other = game_players.alias(), game_players.alias()
        select = (
            sa.select(own.c.color, games.c.result, sa.func.count())
            .select_from(games.join(own).join(other, other.c.game_id == games.c.id))
            .where(own.c.player_id == query.player, other.c.player_id == query.opponent)
            .where(own.c.color != other.c.color, games.c.annulled_at.is_(None))
            .group_by(own.c.color, games.c.result)
        )
        if query.only_public:
            select = select.join(game_states, game_states.c.game_id == games.c.id)
            select = select.where(game_states.c.is_public)
        rows = (await self._database.execute(select)).all()
        wins = sum(count for color, result, count in rows if result == win_for(color))
        draws = sum(count for _, result, count in rows if result == DRAW)
        return Score(wins, draws, sum(count for *_, count in rows) - wins - draws)
