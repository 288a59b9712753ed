"""Creating, finding and joining games."""

from typing import Literal
from urllib.parse import quote

import msgspec

from halfboard.client.seat import Seat
from halfboard.client.session import Session
from halfboard.game.events import Watch
from halfboard.protocol.games import UnfinishedGame, UnfinishedGames
from halfboard.protocol.lobby import Lobby
from halfboard.protocol.rulesets import OfferedRuleset, Rulesets
from halfboard.rules.rulesets import RulesName
from halfboard.rules.types import Color, Mode


class GameRequests(Session):
    async def create(
        self,
        mode: Mode = "blind",
        *,
        opponent: str = "human",
        color: Color | Literal["random"] = "random",
        clock: tuple[float, float] | None = None,
        per_move: float | None = None,
        start_fen: str | None = None,
        public: bool = False,
        rated: bool = False,
        rules: RulesName | None = None,
        invite: str | None = None,
        watch: Watch | None = None,
    ) -> str:
        """Return a new game's id.

        `clock` is the initial seconds and the increment. For correspondence, give `per_move`.
        """
        options = {
            "mode": mode,
            "opponent": opponent,
            "color": color,
            "clock": clock_fields(clock, per_move),
            "startFen": start_fen,
            "public": public,
            "rated": rated,
            "rules": rules,
            "invite": invite,
            "watch": watch,
            "automated": True,
        }
        given = {key: value for key, value in options.items() if value is not None}
        return str((await self._request("POST", "/games", given, repeatable=False))["id"])

    async def join(self, game: str) -> None:
        """Take the game's free seat, unless one is yours already."""
        await self._request("POST", f"/games/{quote(game, safe='')}/join", {"automated": True})

    def sit(self, game: str) -> Seat:
        return Seat(self.server, game, self.token, patience=self._patience)

    async def playing(self) -> list[UnfinishedGame]:
        return msgspec.convert(await self._request("GET", "/me/playing"), UnfinishedGames).games

    async def lobby(self) -> Lobby:
        return msgspec.convert(await self._request("GET", "/lobby"), Lobby)

    async def rulesets(self) -> list[OfferedRuleset]:
        return msgspec.convert(await self._request("GET", "/rulesets"), Rulesets).rulesets


def clock_fields(
    clock: tuple[float, float] | None, per_move: float | None
) -> dict[str, float] | None:
    timing = {"initial": clock[0], "increment": clock[1]} if clock else {}
    return (timing if per_move is None else {**timing, "perMove": per_move}) or None
