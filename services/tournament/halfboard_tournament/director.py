"""Running one tournament: starting it, pairing it, and seeing that its games exist."""

import asyncio
from contextlib import suppress

import structlog

from halfboard.bus.tournament_log import TournamentLog
from halfboard.records.record import to_milliseconds
from halfboard.refusal import Refusal
from halfboard.runtime.time import now_ms
from halfboard_tournament.games import TournamentGames
from halfboard_tournament.model.commands import Advance, PairSwissRound
from halfboard_tournament.model.decide import awaits_swiss_round
from halfboard_tournament.model.series import successor, successor_id
from halfboard_tournament.model.state import Encounter, Tournament
from halfboard_tournament.swiss import swiss_pairs
from halfboard_tournament.writer import TournamentWriter

TICK_SECONDS = 1
AFTER_A_FAULT_SECONDS = 10
GAMES_AT_ONCE = 16

log = structlog.get_logger()


class Director:
    """Every replica runs one. All that it does is safe to do twice, or after any interruption."""

    def __init__(
        self, writer: TournamentWriter, tournament_log: TournamentLog, games: TournamentGames
    ) -> None:
        self._writer = writer
        self._log = tournament_log
        self._games = games
        self._existing: set[str] = set()
        self._slots = asyncio.Semaphore(GAMES_AT_ONCE)
        self._woken = asyncio.Event()
        self._has_successor = False

    def wake(self) -> None:
        self._woken.set()

    async def run(self) -> None:
        """Return when the tournament has finished."""
        while True:
            self._woken.clear()
            try:
                if await self._step():
                    return
            except Refusal:
                pass  # A service is down or full, and the next step tries again.
            except Exception:
                log.exception("tournament step failed", tournament=self._writer.id)
                await asyncio.sleep(AFTER_A_FAULT_SECONDS)
            with suppress(TimeoutError):
                await asyncio.wait_for(self._woken.wait(), TICK_SECONDS)

    async def _step(self) -> bool:
        tournament = await self._writer.latest()
        now, due = now_ms(), to_milliseconds(tournament.terms.starts_at) or tournament.expires_at
        if tournament.finished or (tournament.status == "waiting" and now < (due or 0)):
            return tournament.status == "finished"
        await self._repeat(tournament, now)
        if awaits_swiss_round(tournament):
            version = tournament.version
            await self._writer.execute(PairSwissRound(version, await swiss_pairs(tournament)))
        elif await self._writer.execute(Advance()):
            self.wake()
        self._existing &= tournament.open_games.keys()
        new = [game for game in tournament.open_games.values() if game.id not in self._existing]
        outcomes = (self._ensure(tournament, game) for game in new)
        for outcome in await asyncio.gather(*outcomes, return_exceptions=True):
            if outcome:
                raise outcome
        return tournament.status == "finished"

    async def _repeat(self, tournament: Tournament, now: int) -> None:
        """Create next week's before this one can end, so that no crash breaks the series."""
        next_id = None if self._has_successor else successor_id(tournament)
        if next_id and (created := successor(tournament, now)):
            await TournamentWriter(self._log, next_id).create(created)
            self._has_successor = True

    async def _ensure(self, tournament: Tournament, game: Encounter) -> None:
        async with self._slots:
            if score := await self._games.ensure(tournament, game):
                await self._writer.execute(score)
                self.wake()
        self._existing.add(game.id)
