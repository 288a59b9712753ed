"""The HTTP client, which acts as one player."""

import asyncio
import random
from collections.abc import AsyncGenerator, AsyncIterator
from typing import Any, Literal, Self
from urllib.parse import quote

import httpx
import msgspec

from halfboard.bots.bot import Bot
from halfboard.bots.running.threaded import ThreadedPlayer
from halfboard.client.backoff import Backoff, unreachable
from halfboard.client.notices import listen
from halfboard.client.playing import play
from halfboard.client.seat import ANSWER_SECONDS, PATIENCE_SECONDS, Seat
from halfboard.game.events import Watch
from halfboard.protocol.chat import ChatMessage, ChatMessages, RoomKind
from halfboard.protocol.frames import Frame
from halfboard.protocol.games import UnfinishedGame, UnfinishedGames
from halfboard.protocol.lobby import Challenges, Lobby
from halfboard.protocol.moderation import ActOutcome, ModeratorAction, Report, ReportReason, Reports
from halfboard.protocol.notices import Notice
from halfboard.protocol.rulesets import OfferedRuleset, Rulesets
from halfboard.protocol.standings import Leader, Leaderboard, Profile, Score
from halfboard.protocol.tournaments import (
    Format,
    Participation,
    TournamentDetails,
    Tournaments,
    TournamentSummary,
)
from halfboard.records.record import GameSummary, Page
from halfboard.refusal import Refusal
from halfboard.rules.rulesets import RulesName
from halfboard.rules.types import Color, Mode

MAX_PORT = 65_535
FIRST_POLL_SECONDS = 0.25
LONGEST_POLL_SECONDS = 2


class Client:
    """Enter it with `async with`. With no token, that makes a guest called `name`.

    Every method raises `Refusal` if the server refuses, or is unreachable for `patience` seconds.
    """

    def __init__(
        self,
        server: str,
        token: str | None = None,
        *,
        name: str = "Bot",
        patience: float = PATIENCE_SECONDS,
    ) -> None:
        self.server = server.rstrip("/")
        self.token = token
        self._name = name
        self._patience = patience
        self._has_answered = False
        if token is not None and not (token.isascii() and token.isprintable() and token.strip()):
            raise Refusal("unauthorized", "That is not a token.")
        try:
            api = httpx.URL(f"{self.server}/api/v1")
        except httpx.InvalidURL:
            raise unreachable(server) from None
        if not 0 <= (api.port or 0) <= MAX_PORT:
            raise unreachable(server)
        self._http = httpx.AsyncClient(base_url=api, timeout=ANSWER_SECONDS, trust_env=False)

    async def __aenter__(self) -> Self:
        try:
            if self.token is None:
                self.token = (await self._request("POST", "/guests", {"name": self._name}))["token"]
            else:
                await self._request("GET", "/me")
        except BaseException as error:
            await self._http.aclose()
            if isinstance(error, Refusal) and error.code == "unauthorized":
                raise Refusal("unauthorized", f"{self.server} does not know that token.") from None
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._http.aclose()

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
            "clock": _timing(clock, per_move),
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

    async def decline(self, game: str) -> None:
        await self._request("POST", f"/games/{quote(game, safe='')}/decline")

    async def challenges(self) -> Challenges:
        return msgspec.convert(await self._request("GET", "/me/challenges"), Challenges)

    async def playing(self) -> list[UnfinishedGame]:
        return msgspec.convert(await self._request("GET", "/me/playing"), UnfinishedGames).games

    def notices(self) -> AsyncGenerator[Notice | None, None]:
        """Yield your notices as they come, without end.

        None means that listening has begun, or begun again: `challenges` and `playing` then tell
        what was missed.
        """
        return listen(self.server, self.token, self._patience)

    async def block(self, username: str) -> None:
        await self._request("PUT", f"/me/blocks/{quote(username, safe='')}")

    async def unblock(self, username: str) -> None:
        await self._request("DELETE", f"/me/blocks/{quote(username, safe='')}")

    async def lobby(self) -> Lobby:
        return msgspec.convert(await self._request("GET", "/lobby"), Lobby)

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

    async def report(
        self, username: str, reason: ReportReason, comment: str = "", *, game: str | None = None
    ) -> None:
        body = {"username": username, "reason": reason, "comment": comment, "game": game}
        await self._request("POST", "/reports", body)

    async def reports(self) -> list[Report]:
        """Return the oldest reports that are waiting. It takes a moderator's session token."""
        return msgspec.convert(await self._request("GET", "/moderation/reports"), Reports).reports

    async def moderate(self, action: ModeratorAction, target: str, **details: str) -> ActOutcome:
        """`details` are named as in the HTTP API. It takes a moderator's session token."""
        body = {"action": action, "target": target, **details}
        answer = await self._request("POST", "/moderation/acts", body, repeatable=False)
        return msgspec.convert(answer, ActOutcome)

    async def rulesets(self) -> list[OfferedRuleset]:
        return msgspec.convert(await self._request("GET", "/rulesets"), Rulesets).rulesets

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
        timing = _timing(clock, per_move)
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

    async def chat(self, kind: RoomKind, room: str) -> list[ChatMessage]:
        """Return the latest messages. `room` is a game's or a tournament's id."""
        answer = await self._request("GET", f"/chat/{kind}/{quote(room, safe='')}")
        return msgspec.convert(answer, ChatMessages).messages

    async def say(self, kind: RoomKind, room: str, text: str) -> None:
        path = f"/chat/{kind}/{quote(room, safe='')}"
        await self._request("POST", path, {"text": text}, repeatable=False)

    def sit(self, game: str) -> Seat:
        return Seat(self.server, game, self.token, patience=self._patience)

    async def play(self, game: str, bot: type[Bot], *, seed: int | None = None) -> Frame:
        """Have a bot play your seat, on a thread, and return the last frame.

        If the bot raises, the game is resigned and `BotFailed` is raised from its error.
        """
        async with self.sit(game) as seat:
            player = ThreadedPlayer(bot(random.Random(seed)))
            last = await play(seat, player)
            await player.finish()
            return last

    async def _request(
        self, method: str, path: str, body: object = None, *, repeatable: bool = True
    ) -> Any:
        """Send a request, with retries.

        One that is not `repeatable` is sent again only if it is known to have had no effect.
        """
        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        backoff = Backoff(self.server, self._patience)
        while True:
            try:
                response = await self._http.request(method, path, json=body, headers=headers)
                return self._read(response)
            except Refusal as refusal:
                is_temporary = refusal.code == "unavailable" and repeatable and self._has_answered
                if not (is_temporary or refusal.code == "rate_limited"):
                    raise
                await backoff.wait(refusal)
            except httpx.HTTPError as error:
                # An address that has never answered is more likely mistyped than down.
                if not (
                    self._has_answered and (repeatable or isinstance(error, httpx.ConnectError))
                ):
                    raise unreachable(self.server) from None
                await backoff.wait()

    def _read(self, response: httpx.Response) -> Any:
        if response.status_code == httpx.codes.NO_CONTENT:
            return None
        try:
            fields = msgspec.json.decode(response.content, type=dict[str, Any])
            refusal = None if response.is_success else Refusal(fields["code"], fields["message"])
        except (msgspec.DecodeError, KeyError):
            raise unreachable(self.server) from None
        self._has_answered = True
        if refusal:
            raise refusal
        return fields


def _timing(clock: tuple[float, float] | None, per_move: float | None) -> dict[str, float] | None:
    timing = {"initial": clock[0], "increment": clock[1]} if clock else {}
    return (timing if per_move is None else {**timing, "perMove": per_move}) or None


def _path_of(tournament: str) -> str:
    return f"/tournaments/{quote(tournament, safe='')}"


def _player_path(username: str) -> str:
    return f"/players/{quote(username, safe='')}"
