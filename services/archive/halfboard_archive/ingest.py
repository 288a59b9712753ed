"""Reading finished games for the archive, from a job's payload or from the log."""

from contextlib import suppress

import msgspec
from msgspec.structs import replace

from halfboard.bus.log import GameLog
from halfboard.bus.queue import EMPTY_PAYLOAD
from halfboard.game.events import Aborted, Ended
from halfboard.game.evolve import replay
from halfboard.records.finished_game import FinishedGame
from halfboard.refusal import NoSuchGame
from halfboard_archive.games import GameStore


async def finished_game(game_id: str, log: GameLog, payload: bytes = EMPTY_PAYLOAD) -> FinishedGame:
    """Return the game, which must be over: from the job's payload if it is there, else the log."""
    with suppress(msgspec.ValidationError):
        queued = msgspec.json.decode(payload, type=FinishedGame)
        # An earlier release queued records that do not say whether the game was rated.
        return replace(queued, record=queued.record and replace(queued.record, rated=queued.rated))
    if game := replay(await log.entries(game_id)):
        return FinishedGame.of(game)
    raise NoSuchGame


async def rebuild(log: GameLog, games: GameStore) -> tuple[int, int]:
    """Archive the log's games in the order of ending, as ratings need.

    Returns how many finished games the log has, and how many of them the archive lacked.
    """
    finished = added = 0
    async for entry in log.scan():
        if any(isinstance(event, Ended | Aborted) for event in entry.events):
            game = await finished_game(entry.game, log)
            finished += game.record is not None
            added += await games.add_finished(game)
    return finished, added
