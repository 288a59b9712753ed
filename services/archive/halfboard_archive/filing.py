"""From a game's log to the archive."""

from contextlib import suppress

import msgspec

from halfboard.bus.log import GameLog
from halfboard.bus.queue import NO_BRIEF
from halfboard.game.events import Aborted, Ended
from halfboard.game.evolve import replay
from halfboard.records.concluded import Concluded
from halfboard.refusal import NoSuchGame
from halfboard_archive.games import Games


async def conclusion(game_id: str, log: GameLog, brief: bytes = NO_BRIEF) -> Concluded:
    """Return the game, which must be over: from its job's brief if that has it, else replayed."""
    with suppress(msgspec.ValidationError):
        return msgspec.json.decode(brief, type=Concluded)
    if game := replay(await log.entries(game_id)):
        return Concluded.of(game)
    raise NoSuchGame


async def rebuild(log: GameLog, games: Games) -> tuple[int, int]:
    """File each game in the order of ending, as ratings need. Return how many, and how many new."""
    finished = added = 0
    async for entry in log.scan():
        if any(isinstance(event, Ended | Aborted) for event in entry.events):
            game = await conclusion(entry.game, log)
            finished += game.record is not None
            added += await games.add_concluded(game)
    return finished, added
