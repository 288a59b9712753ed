"""Asking the archive about a finished game, and queueing its analysis."""

from collections.abc import Iterable
from typing import Self, TypeVar

from cachetools import LRUCache
from msgspec.structs import replace

from halfboard.bus import contracts
from halfboard.bus.connection import Bus
from halfboard.bus.endpoint import Endpoint
from halfboard.game.ids import is_id
from halfboard.protocol.fair_review import FairPly
from halfboard.protocol.review import Pending
from halfboard.refusal import NoSuchGame, Refusal, Unavailable
from halfboard_gateway.core.games.rooms import GameRooms
from halfboard_gateway.review.uploads import UploadReader

PROGRESS_REMEMBERED = 1000
REVIEWS_REMEMBERED = 100
PING_SECONDS = 3

Request = TypeVar("Request")
Answer = TypeVar("Answer")


class ArchiveClient:
    def __init__(self, bus: Bus, rooms: GameRooms) -> None:
        self.uploads = UploadReader()
        self._bus = bus
        self._rooms = rooms
        self._progress: LRUCache[tuple[str, bool], contracts.Progress] = LRUCache(
            PROGRESS_REMEMBERED
        )
        self._judged: LRUCache[str, dict[int, FairPly]] = LRUCache(REVIEWS_REMEMBERED)

    @classmethod
    async def open(cls, bus: Bus, rooms: GameRooms) -> Self:
        client = cls(bus, rooms)
        await contracts.PROGRESS.subscribe(bus, client._on_progress)
        return client

    async def ask(
        self, game_id: str, endpoint: Endpoint[Request, Answer], request: Request
    ) -> Answer:
        """Ask the archive about a game, and if it has no such game say why."""
        if not is_id(game_id):
            raise NoSuchGame
        try:
            return await endpoint.call(self._bus, request)
        except Refusal as refusal:
            # Only the log can tell a game that is yet to be archived from one that never will be.
            is_missing = refusal.code == "not_archived"
            if is_missing and (await self._rooms.game(game_id)).status == "aborted":
                raise Refusal("game_aborted", "That game was called off unplayed.") from None
            raise

    async def ask_if_analysed(self, game_id: str, endpoint: Endpoint[str, Answer]) -> Answer | None:
        try:
            return await self.ask(game_id, endpoint, game_id)
        except Refusal as refusal:
            if refusal.code != "not_analysed":
                raise
        return None

    def judged_so_far(self, game_id: str) -> Iterable[FairPly]:
        return self._judged.get(game_id, {}).values()

    async def prioritise(self, game_id: str, *, is_fair: bool = False) -> Pending:
        """Queue the analysis ahead of games that nobody has opened, and return its progress."""
        await contracts.OPEN_ANALYSIS.call(self._bus, contracts.JobKey(game_id, is_fair))
        if not await self.is_analysing():
            return Pending(0, 0, available=False)
        progress = self._progress.get((game_id, is_fair))
        return Pending(progress.done, progress.total) if progress else Pending(0, 0)

    async def is_analysing(self) -> bool:
        try:
            return await contracts.IS_ANALYSING.call(self._bus, None, timeout_seconds=PING_SECONDS)
        except Unavailable:
            return False

    def _on_progress(self, progress: contracts.Progress) -> None:
        self._progress[progress.game, progress.is_fair] = replace(progress, judged=[])
        for each in progress.judged:
            self._judged.setdefault(progress.game, {})[each.ply] = each
