"""The queue of games to analyse, in which players take turns.

Jobs go in rounds, and a player has one job in each. A newcomer joins the round under way, and so
waits for one game of each other player, however many those have queued.
"""

from collections.abc import Sequence

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from halfboard.bus import queue_metrics
from halfboard.bus.contracts import AnalysisJob, HeldJobs, JobKey, JobRequest, Urgency
from halfboard.runtime.time import now_ms
from halfboard.storage.database import Database
from halfboard_archive.tables import (
    analysis_jobs,
    game_analysis,
    game_fair_reviews,
    game_players,
    games,
)

CLAIM_MS = 5000
"""How long a job stays with a worker that has gone silent."""
RETRY_MS = 1000
MAX_FAILURES = 5
SET_ASIDE_MS = 3_600_000

_job = analysis_jobs.c
_JOB_COLUMNS = (_job.game_id, _job.is_fair, _job.player_id, _job.urgency)


class AnalysisJobs:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(self, game_ids: Sequence[str], urgency: Urgency) -> None:
        """Queue what those games still lack, unless it is queued as urgently already."""
        lacks = ~sa.exists().where(game_fair_reviews.c.game_id == games.c.id)
        to_review = games.c.id.in_(game_ids) & (games.c.mode != "vanilla") & lacks
        await self._add_analyses(game_ids, urgency)
        await self._add(to_review, game_ids, urgency, is_fair=True)

    async def add_opened(self, key: JobKey) -> None:
        """A fair review is queued even if there is one, since that may be of an older version."""
        await self._add_analyses([key.game], Urgency.OPENED)
        if key.is_fair:
            await self._add(games.c.id == key.game, [key.game], Urgency.OPENED, is_fair=True)

    async def claim(self, request: JobRequest) -> AnalysisJob | None:
        now, of_kind = now_ms(), _job.is_fair == request.is_fair
        select = (
            sa.select(*_JOB_COLUMNS)
            .where(_job.due_at <= now, _job.urgency <= int(request.least_urgency), of_kind)
            .where(*((_job.player_id != p) | (_job.urgency != int(u)) for p, u in request.skipped))
            .order_by(_job.urgency, _job.round, _job.queued_at)
            .limit(1)
        )
        take = analysis_jobs.update().values(worker=request.worker, due_at=now + CLAIM_MS)
        async with self._database.transaction() as connection:
            while row := (await connection.execute(select)).first():
                job = _job_of(*row)
                if (
                    await connection.execute(take.where(_is(job.key), _job.due_at <= now))
                ).rowcount:
                    return job
        return None

    async def renew(self, held: HeldJobs) -> list[AnalysisJob]:
        """Return those of the jobs that still exist and are this worker's."""
        update = (
            analysis_jobs.update()
            .where(_job.worker == held.worker, sa.or_(sa.false(), *map(_is, held.keys)))
            .values(due_at=now_ms() + CLAIM_MS)
            .returning(*_JOB_COLUMNS)
        )
        return [_job_of(*row) for row in await self._database.execute(update)]

    async def put_off(self, key: JobKey) -> None:
        """Count a failure, and release the job for later."""
        pause = sa.case((_job.failures + 1 < MAX_FAILURES, RETRY_MS), else_=SET_ASIDE_MS)
        due_at = sa.literal(now_ms(), sa.BigInteger) + pause
        update = (
            analysis_jobs.update()
            .where(_is(key))
            .values(worker=None, failures=_job.failures + 1, due_at=due_at)
            .returning(_job.failures, _job.urgency)
        )
        row = (await self._database.execute(update)).first()
        if row and row.failures >= MAX_FAILURES:
            queue_metrics.set_aside.labels(_label(Urgency(row.urgency))).inc()

    async def measure_lag(self) -> None:
        select = sa.select(_job.urgency, sa.func.count()).where(_job.due_at <= now_ms())
        waiting = {
            row[0]: row[1] for row in await self._database.execute(select.group_by("urgency"))
        }
        for urgency in Urgency:
            queue_metrics.lag.labels(_label(urgency)).set(waiting.get(urgency, 0))
            queue_metrics.set_aside.labels(_label(urgency))

    async def _add_analyses(self, game_ids: Sequence[str], urgency: Urgency) -> None:
        is_analysed = sa.exists().where(game_analysis.c.game_id == games.c.id)
        await self._add(games.c.id.in_(game_ids) & ~is_analysed, game_ids, urgency, is_fair=False)

    async def _add(
        self,
        which: sa.ColumnElement[bool],
        order: Sequence[str],
        urgency: Urgency,
        *,
        is_fair: bool,
    ) -> None:
        of_kind = _job.is_fair == is_fair
        is_queued = sa.exists().where(
            _job.game_id == games.c.id, of_kind, _job.urgency <= int(urgency)
        )
        # A game between two people counts as the turn of one of them.
        select = (
            sa.select(games.c.id, sa.func.coalesce(sa.func.min(game_players.c.player_id), ""))
            .select_from(games.outerjoin(game_players))
            .where(which, ~is_queued)
            .group_by(games.c.id)
        )
        async with self._database.transaction() as connection:
            players = {row[0]: row[1] for row in await connection.execute(select)}
            if not players:
                return
            rounds = await _next_rounds(connection, set(players.values()), urgency)
            places = {}
            for game in dict.fromkeys(game for game in order if game in players):
                places[game] = {"urgency": int(urgency), "round": rounds[players[game]]}
                rounds[players[game]] += 1
            less_urgent = (of_kind, _job.urgency > int(urgency))
            queued = sa.select(_job.game_id).where(_job.game_id.in_(places), *less_urgent)
            for game in await connection.scalars(queued):
                promote = analysis_jobs.update().where(_job.game_id == game, *less_urgent)
                await connection.execute(promote.values(places[game]))
            new = {"is_fair": is_fair, "queued_at": now_ms(), "due_at": 0, "failures": 0}
            await connection.execute(
                self._database.insert_new(analysis_jobs),
                [
                    {"game_id": game, "player_id": players[game], **place, **new}
                    for game, place in places.items()
                ],
            )


async def remove_job(connection: AsyncConnection, key: JobKey) -> None:
    await connection.execute(analysis_jobs.delete().where(_is(key)))


async def _next_rounds(
    connection: AsyncConnection, players: set[str], urgency: Urgency
) -> dict[str, int]:
    as_urgent = _job.urgency == int(urgency)
    first_waiting = (
        sa.select(_job.round).where(as_urgent, _job.due_at == 0).order_by(_job.round).limit(1)
    )
    current = await connection.scalar(first_waiting) or 0
    latest = (
        sa.select(_job.player_id, sa.func.max(_job.round))
        .where(as_urgent, _job.player_id.in_(players))
        .group_by(_job.player_id)
    )
    following = {player: last + 1 for player, last in await connection.execute(latest)}
    return {player: max(current, following.get(player, 0)) for player in players}


def _is(key: JobKey) -> sa.ColumnElement[bool]:
    return (_job.game_id == key.game) & (_job.is_fair == key.is_fair)


def _job_of(game: str, is_fair: bool, player: str, urgency: int) -> AnalysisJob:
    return AnalysisJob(JobKey(game, is_fair), player, Urgency(urgency))


def _label(urgency: Urgency) -> str:
    return f"analysis_{urgency.name.lower()}"
