"""The games that a site moderator may want to annul along with a ban."""

import asyncio

from halfboard.bus import contracts
from halfboard.bus.connection import Bus
from halfboard.protocol.moderation import SuspectGame, SuspectGames
from halfboard.records.record import GameSummary, RecordHeader
from halfboard.refusal import Refusal, Unavailable
from halfboard.rules.types import opponent, win_for
from halfboard_gateway.moderation.conflicts import Conflicts
from halfboard_gateway.moderation.reports import ReportQueue

LATEST_GAMES = 100


class SuspectGameFinder:
    def __init__(self, bus: Bus, reports: ReportQueue, conflicts: Conflicts) -> None:
        self._bus = bus
        self._reports = reports
        self._conflicts = conflicts

    async def find(self, moderator: str, player: str) -> SuspectGames:
        """Return the reported games, then the latest in which the player took points from others.

        Not every victim has made a report. Games that this moderator cannot annul are left out.
        """
        reasons = await self._reports.games_reported(player)
        reported = filter(None, await asyncio.gather(*map(self._record, reasons)))
        games = {game.id: game for game in (*reported, *await self._gains(player))}
        at_stake = await self._conflicts.stakes_among(moderator, games)
        return SuspectGames(
            [
                SuspectGame(g.id, g.seats, g.result, g.ended_at, g.rated, reasons.get(g.id, []))
                for g in games.values()
                if g.result != "*" and not g.annulled and g.id not in at_stake
            ]
        )

    async def _gains(self, player: str) -> list[GameSummary]:
        """An unrated game counts only if it is public, as a tournament's are."""
        latest, public = [
            await contracts.LIST_GAMES.call(
                self._bus,
                contracts.PageQuery(player, LATEST_GAMES, None, source="network", only_public=only),
            )
            for only in (False, True)
        ]
        counted = (game for game in latest.games if game.rated or game in public.games)
        return [game for game in counted if _took_points_from_a_person(game)]

    async def _record(self, game_id: str) -> RecordHeader | None:
        """Return None for a game that is still in play, or was called off."""
        try:
            return await contracts.GET_RECORD.call(self._bus, game_id)
        except Unavailable:
            raise
        except Refusal:
            return None


def _took_points_from_a_person(game: GameSummary) -> bool:
    other = game.you and opponent(game.you)
    return other is not None and not game.seats[other].bot and game.result != win_for(other)
