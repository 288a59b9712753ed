"""Ratings, profiles and scores."""

from collections.abc import AsyncIterator
from urllib.parse import quote

import msgspec

from halfboard.client.session import Session
from halfboard.protocol.standings import Leader, Leaderboard, Profile, Score
from halfboard.records.record import GameSummary, Page
from halfboard.rules.types import Mode


class StandingsRequests(Session):
    async def leaderboard(self, mode: Mode = "blind") -> list[Leader]:
        answer = await self._request("GET", f"/leaderboard?mode={quote(mode, safe='')}")
        return msgspec.convert(answer, Leaderboard).players

    async def profile(self, username: str) -> Profile:
        return msgspec.convert(await self._request("GET", _player_path(username)), Profile)

    async def public_games(self, username: str) -> AsyncIterator[GameSummary]:
        """Yield the player's finished public and tournament games, newest first."""
        cursor: str | None = ""
        while cursor is not None:
            path = f"{_player_path(username)}/games?limit=100&cursor={cursor}"
            page = msgspec.convert(await self._request("GET", path), Page)
            for game in page.games:
                yield game
            cursor = page.next

    async def score(self, username: str, opponent: str) -> Score:
        path = f"{_player_path(username)}/score/{quote(opponent, safe='')}"
        return msgspec.convert(await self._request("GET", path), Score)


def _player_path(username: str) -> str:
    return f"/players/{quote(username, safe='')}"
