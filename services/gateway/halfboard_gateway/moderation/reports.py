"""The queue of players' reports. A report is deleted once a moderator has settled it."""

from collections.abc import Collection

import sqlalchemy as sa

from halfboard.game.ids import derived_id, is_id
from halfboard.protocol.moderation import Complaint, Report, ReportReason, Reports
from halfboard.records.record import to_datetime
from halfboard.refusal import Refusal
from halfboard.runtime.time import now_ms
from halfboard.storage.database import Database
from halfboard.stores.annulments import ANNULMENTS
from halfboard.stores.feature import Backend
from halfboard_gateway.core.identity.people import People
from halfboard_gateway.core.identity.quotas import count_in_turn
from halfboard_gateway.core.identity.tables import players
from halfboard_gateway.core.limits import REPORTS, Limits
from halfboard_gateway.moderation.tables import reports

MAX_OPEN_BY_ONE_PLAYER = 20
MAX_LISTED = 100


class ReportQueue:
    def __init__(self, database: Database, limits: Limits) -> None:
        self._database = database
        self._limits = limits
        self._people = People(database)

    async def file(
        self,
        reporter: str,
        player: str,
        complaint: Complaint,
        *,
        game: str | None = None,
        quote: str | None = None,
    ) -> None:
        """Report a player, by username or id, within the reporter's limits. Raises `Refusal`.

        `game` and `quote` are trusted. A report that is already waiting is not added again.
        """
        await self._limits.consume_everywhere(REPORTS, reporter)
        accused = await self._people.find(player)
        if accused.id == reporter:
            raise Refusal("bad_request", "You cannot report yourself.")
        theirs = reports.c.reporter_id == reporter
        async with self._database.transaction() as connection:
            if await count_in_turn(connection, reporter, theirs) >= MAX_OPEN_BY_ONE_PLAYER:
                message = f"{MAX_OPEN_BY_ONE_PLAYER} of your reports are waiting for a moderator."
                raise Refusal("too_many_reports", message)
            row = {
                "reporter_id": reporter,
                "player_id": accused.id,
                "reason": complaint.reason,
                "comment": complaint.comment.strip(),
                "game": game,
                "quote": quote,
            }
            report_id = derived_id(*(value or "" for value in row.values()))
            await connection.execute(
                self._database.insert_new(reports), {**row, "id": report_id, "at": now_ms()}
            )

    async def waiting(self, moderator: str, live_games: Collection[str]) -> Reports:
        """Return the oldest reports, except those on the moderator or on one of their live games.

        Such a report could quote a spectator who sees the whole board.
        """
        is_shown = (reports.c.player_id != moderator) & (
            reports.c.game.is_(None) | reports.c.game.not_in(live_games)
        )
        oldest = sa.select(reports).where(is_shown).order_by(reports.c.at).limit(MAX_LISTED)
        async with self._database.transaction() as connection:
            rows = (await connection.execute(oldest)).all()
            total = await connection.scalar(sa.select(sa.func.count(reports.c.id)).where(is_shown))
        people = await self._people.with_ids(
            each for row in rows for each in (row.reporter_id, row.player_id)
        )
        listed = [
            Report(
                row.id,
                to_datetime(row.at),
                people[row.reporter_id],
                people[row.player_id],
                row.reason,
                row.comment,
                row.game,
                row.quote,
            )
            for row in rows
        ]
        return Reports(listed, total or 0)

    async def games_reported(self, player: str) -> dict[str, list[ReportReason]]:
        """Return the games in the oldest reports on the player, each with the reasons given."""
        theirs = sa.select(reports).where(
            reports.c.player_id == player, reports.c.game.is_not(None)
        )
        found: dict[str, set[ReportReason]] = {}
        for row in await self._database.execute(theirs.order_by(reports.c.at).limit(MAX_LISTED)):
            found.setdefault(row.game, set()).add(row.reason)
        return {game: sorted(reasons) for game, reasons in found.items()}

    async def game_of(self, report: str) -> str | None:
        if not is_id(report):
            return None
        game: str | None = await self._database.scalar(
            sa.select(reports.c.game).where(reports.c.id == report)
        )
        return game


async def settle_by_ban(backend: Backend, player: str, banned_at: int) -> None:
    """Delete the reports on a banned player, except those of cheating in a game that still counts.

    Such a report is the moderators' link to its game.
    """
    earlier = (reports.c.player_id == player) & (reports.c.at <= banned_at)
    of_cheating = (reports.c.reason == "cheating") & reports.c.game.is_not(None)
    named = await backend.database.execute(sa.select(reports.c.game).where(earlier, of_cheating))
    counted = [
        game for game in set(named.scalars()) if not await ANNULMENTS.last(backend.bus, game)
    ]
    is_kept = of_cheating & reports.c.game.in_(counted)
    await backend.database.execute(reports.delete().where(earlier, ~is_kept))


async def settle_by_annulment(database: Database, game: str) -> None:
    """Delete the reports on this game that a ban has left."""
    is_banned = sa.exists().where(players.c.id == reports.c.player_id, players.c.is_banned)
    await database.execute(reports.delete().where(reports.c.game == game, is_banned))


async def filed_by(database: Database, reporter: str) -> list[dict[str, object]]:
    """Return the player's own words for their export, without anyone else's."""
    own = sa.select(reports).where(reports.c.reporter_id == reporter).order_by(reports.c.at)
    rows = await database.execute(own)
    return [
        {"at": to_datetime(r.at), "reason": r.reason, "comment": r.comment, "game": r.game}
        for r in rows
    ]
