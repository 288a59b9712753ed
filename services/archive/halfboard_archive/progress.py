"""A player's progress, worked out from their games whenever it is asked for. Nothing is stored."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import get_args

import chess
import sqlalchemy as sa

from halfboard.coach.review import current_review
from halfboard.protocol.fair_review import FairPly, FaultKind
from halfboard.protocol.house_bots import HOUSE_BOTS
from halfboard.protocol.progress import HiddenMode, JudgedGame, Ladder, Progress, Rung
from halfboard.records.record import MIN_RATED_PLIES, to_datetime
from halfboard.rules.types import DRAW, win_for
from halfboard.storage.database import Database
from halfboard_archive import glicko
from halfboard_archive.tables import game_fair_reviews, game_players, games

GAMES_ON_A_LADDER = 1000
GAMES_IN_THE_TREND = 30
NEWCOMER = glicko.Rating(1000, 350, 0.06)
BOT_DEVIATION = 50

_listed = game_players.c
_NEWEST_FIRST = _listed.listed_at.desc(), _listed.game_id.desc()


class ProgressReader:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def of(self, player: str) -> Progress:
        ladders = {mode: await self._ladder(player, mode) for mode in get_args(HiddenMode)}
        return Progress(ladders, await self._judged_games(player))

    async def _ladder(self, player: str, mode: HiddenMode) -> Ladder:
        bots = [bot for bot in HOUSE_BOTS.values() if mode in bot.ratings]
        opponent = sa.case((_listed.color == "w", games.c.black_bot), else_=games.c.white_bot)
        select = (
            sa.select(opponent, _listed.color, games.c.result)
            .join_from(game_players, games)
            .where(_listed.player_id == player, games.c.mode == mode, games.c.source != "import")
            .where(opponent.in_([bot.id for bot in bots]), games.c.annulled_at.is_(None))
            .where(games.c.start_fen == chess.STARTING_FEN, games.c.plies >= MIN_RATED_PLIES)
            .order_by(*_NEWEST_FIRST)
            .limit(GAMES_ON_A_LADDER)
        )
        scores = [
            (bot, 0.5 if result == DRAW else float(result == win_for(color)))
            for bot, color, result in reversed((await self._database.execute(select)).all())
        ]
        own, counts = _rating_after(scores, mode), Counter(scores)
        rungs = [
            Rung(bot.id, bot.name, bot.ratings[mode], *(counts[bot.id, it] for it in (1, 0.5, 0)))
            for bot in sorted(bots, key=lambda bot: bot.ratings[mode])
        ]
        return Ladder(
            round(own.rating) if scores else None, round(own.deviation), len(scores), rungs
        )

    async def _judged_games(self, player: str) -> list[JudgedGame]:
        select = (
            sa.select(games.c.id, games.c.mode, _listed.listed_at, _listed.color)
            .add_columns(game_fair_reviews.c.review)
            .select_from(game_players.join(games).join(game_fair_reviews))
            .where(_listed.player_id == player, _listed.color.is_not(None))
            .order_by(*_NEWEST_FIRST)
            .limit(GAMES_IN_THE_TREND)
        )
        found = []
        for game, mode, at, color, stored in reversed((await self._database.execute(select)).all()):
            review = current_review(stored)
            if own := [each for each in review.plies if each.by == color] if review else []:
                faults = Counter(kind for each in own for kind in _faults_in(each))
                found.append(JudgedGame(game, mode, to_datetime(at), len(own), dict(faults)))
        return found


def _rating_after(scores: Sequence[tuple[str, float]], mode: HiddenMode) -> glicko.Rating:
    own = NEWCOMER
    for bot, score in scores:
        opponent = NEWCOMER._replace(rating=HOUSE_BOTS[bot].ratings[mode], deviation=BOT_DEVIATION)
        own = glicko.after_games(own, [(opponent, score)])
    return own


def _faults_in(judged: FairPly) -> Iterator[FaultKind]:
    """Yield a bad move's main reason, and one fault for a turn with tries that were ruled out."""
    if judged.verdict == "bad":
        yield judged.reasons[0].kind
    if any(reason.kind == "ruled_out" for reason in judged.reasons[judged.verdict == "bad" :]):
        yield "ruled_out"
