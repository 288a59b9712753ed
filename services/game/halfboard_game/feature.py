"""What the game service stores."""

from halfboard.game.events import is_over_by
from halfboard.stores import live
from halfboard.stores.feature import Backend, Feature
from halfboard.stores.games import GAMES
from halfboard.stores.queues import BOT_SEATS
from halfboard_game import heartbeats
from halfboard_game.outages import OUTAGES


async def _reindex(backend: Backend, saved_at: int) -> None:
    unfinished: dict[str, list[str]] = {}
    async for stored in GAMES.scan(backend.bus):
        if is_over_by(stored.entry):
            unfinished.pop(stored.id, None)
        elif marked := live.marked_by(stored.entry):
            unfinished.setdefault(stored.id, []).extend(marked)
    for game_id, marked in unfinished.items():
        for player in marked:
            await live.add(backend.bus, game_id, player)
    # All the time since the backup counts as an outage, and goes back on the clocks.
    await heartbeats.send(backend.bus, heartbeats.Heartbeat(saved_at, is_last=True))


FEATURE = Feature(
    "games",
    logs=[GAMES],
    streams=[live.LIVE, heartbeats.PULSE, OUTAGES, BOT_SEATS],
    reindex=_reindex,
)
