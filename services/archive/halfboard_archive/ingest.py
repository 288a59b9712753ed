"""Getting played games into the archive: from their results, or from the log."""

from collections import deque
from collections.abc import Container
from contextlib import suppress

import msgspec

from halfboard.bus.connection import Bus
from halfboard.eventstore.replica import replay
from halfboard.game.events import Ended
from halfboard.game.names import LookUpNames
from halfboard.game.state import Game
from halfboard.records.finished_game import FinishedGame
from halfboard.refusal import NoSuchGame
from halfboard.runtime.batches import Batches
from halfboard.stores.annulments import ANNULMENTS
from halfboard.stores.games import GAME, GAMES
from halfboard_archive.store import Archive


class Ingest:
    def __init__(self, archive: Archive, bus: Bus, read_names: LookUpNames) -> None:
        self._archive = archive
        self._bus = bus
        self._read_names = read_names
        self._batches = Batches(self._add_all, apart_seconds=0.25)

    async def add_result(self, game_id: str, payload: bytes) -> bool:
        """Archive a game from its result's payload, or else its log. Return False if aborted."""
        game = None
        with suppress(msgspec.ValidationError):
            game = msgspec.json.decode(payload, type=FinishedGame)
        game = game or FinishedGame.of(await self.replayed(game_id))
        if game.record:
            await self._batches.do(game)
        return game.record is not None

    async def add(self, game: Game) -> bool:
        """Archive a game that is over, and return whether its record is new."""
        finished = FinishedGame.of(game)
        people = list(finished.people.values())
        is_new = await self._archive.games.add_finished(
            finished.with_names(await self._read_names(people))
        )
        await self._archive.erasures.repeat_for(people)
        return is_new

    async def rebuild(self, archived: Container[str] = ()) -> tuple[int, list[str]]:
        """Archive the log's games and annul some, in the order in which that happened.

        Returns how many finished games the log has, and those of them that the archive lacked.
        """
        endings = [
            (stored.entry.at, stored.id)
            async for stored in GAMES.scan(self._bus)
            if isinstance(stored.entry.events[-1], Ended)
        ]
        endings.sort(key=lambda ending: ending[0])
        annulments = [stored.entry async for stored in ANNULMENTS.scan(self._bus)]
        due = deque(sorted(annulments, key=lambda annulment: annulment.at))
        added = []
        for ended_at, game_id in endings:
            while due and due[0].at < ended_at:
                await self._archive.corrections.apply(due.popleft())
            if game_id not in archived and await self.add(await self.replayed(game_id)):
                added.append(game_id)
        for annulment in due:
            await self._archive.corrections.apply(annulment)
        return len(endings), added

    async def replayed(self, game_id: str) -> Game:
        if game := await replay(self._bus, GAME, game_id):
            return game
        raise NoSuchGame

    async def _add_all(self, games: list[FinishedGame]) -> None:
        people = [player for game in games for player in game.people.values()]
        names = await self._read_names(people)
        await self._archive.games.add_many_finished([game.with_names(names) for game in games])
        await self._archive.erasures.repeat_for(people)
