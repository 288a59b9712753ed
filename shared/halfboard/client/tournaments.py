"""Organising and entering tournaments."""

import asyncio
from collections.abc import AsyncIterator
from urllib.parse import quote

import msgspec

from halfboard.client.games import clock_fields
from halfboard.client.session import Session
from halfboard.protocol.tournaments import (
    Format,
    Participation,
    TournamentDetails,
    Tournaments,
    TournamentSummary,
)
from halfboard.rules.types import Mode

FIRST_POLL_SECONDS = 0.25
LONGEST_POLL_SECONDS = 2


class TournamentRequests(Session):
    async def create_tournament(
        self,
        name: str,
        form: Format,
        mode: Mode = "blind",
        *,
        clock: tuple[float, float] | None = None,
        per_move: float | None = None,
        **terms: object,
    ) -> str:
        """Return a new tournament's id. Other `terms` are named as in the HTTP API."""
        timing = clock_fields(clock, per_move)
        body = {"name": name, "format": form, "mode": mode, "clock": timing, **terms}
        return str((await self._request("POST", "/tournaments", body, repeatable=False))["id"])

    async def tournaments(self) -> list[TournamentSummary]:
        return msgspec.convert(await self._request("GET", "/tournaments"), Tournaments).tournaments

    async def tournament(self, tournament: str) -> TournamentDetails:
        return msgspec.convert(await self._request("GET", _path_of(tournament)), TournamentDetails)

    async def join_tournament(self, tournament: str) -> None:
        await self._request("POST", f"{_path_of(tournament)}/join", {"automated": True})

    async def withdraw(self, tournament: str) -> None:
        await self._request("POST", f"{_path_of(tournament)}/withdraw")

    async def start_tournament(self, tournament: str) -> None:
        await self._request("POST", f"{_path_of(tournament)}/start")

    async def tournament_games(self, tournament: str) -> AsyncIterator[str]:
        """Yield the id of each game that you are given, until the end or your withdrawal."""
        last, pause = None, FIRST_POLL_SECONDS
        while True:
            answer = await self._request("GET", f"{_path_of(tournament)}/me")
            own = msgspec.convert(answer, Participation)
            if own.game and own.game != last:
                yield own.game
                last, pause = own.game, FIRST_POLL_SECONDS
            elif own.status == "finished" or not own.joined:
                return
            await asyncio.sleep(pause)
            pause = min(2 * pause, LONGEST_POLL_SECONDS)


def _path_of(tournament: str) -> str:
    return f"/tournaments/{quote(tournament, safe='')}"
