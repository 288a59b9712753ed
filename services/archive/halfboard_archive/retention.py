"""Trimming old games from the log, once the archive holds them whole."""

from msgspec.structs import replace

from halfboard.bus.connection import Bus
from halfboard.eventstore.log import Log
from halfboard.game.events import Entry, is_over_by
from halfboard.records.final_state import FinalState
from halfboard.runtime.time import now_ms
from halfboard.stores.games import GAMES
from halfboard_archive.final_states import FinalStateStore
from halfboard_archive.ingest import Ingest

DAY_SECONDS = 24 * 60 * 60
MAX_PAUSE_SECONDS = 600


class Retention:
    def __init__(self, bus: Bus, ingest: Ingest, states: FinalStateStore, days: float) -> None:
        self.pause_seconds = max(1, min(MAX_PAUSE_SECONDS, days * DAY_SECONDS / 4))
        self._bus = bus
        self._ingest = ingest
        self._states = states
        self._kept_ms = days * DAY_SECONDS * 1000

    async def trim(self) -> None:
        for part in GAMES.parts:
            await self._trim_stream(part)

    async def _trim_stream(self, part: Log[Entry]) -> None:
        """Go through it from its start, up to the first entry that is too young."""
        cutoff, sequence = now_ms() - self._kept_ms, 0
        seen: set[str] = set()
        while (it := await part.next_of_any(self._bus, after=sequence)) and it.entry.at < cutoff:
            game_id, sequence = it.id, it.sequence
            if game_id not in seen:
                seen.add(game_id)
                last = await part.last(self._bus, game_id)
                if last and last.entry.at < cutoff and is_over_by(last.entry):
                    await self._trim_game(game_id)

    async def _trim_game(self, game_id: str) -> None:
        game = await self._ingest.replayed(game_id)
        if game.status == "finished":
            # Archiving again changes nothing, and covers a database that has lost the game.
            await self._ingest.add(game)
            await self._states.write(FinalState.of(replace(game, is_trimmed=True)))
        await GAMES.part_for(game_id).remove(self._bus, game_id)
