"""From a game's log to the archive."""

from halfboard.bus.log import GameLog
from halfboard.game.events import Aborted, Ended
from halfboard.game.evolve import replay
from halfboard.game.state import Game
from halfboard.records.details import details_of
from halfboard.refusal import NoSuchGame
from halfboard_archive.games import Games


async def file_game(game_id: str, log: GameLog, games: Games) -> tuple[Game, bool]:
    """Return the game, which must be over, and whether the archive lacked its record."""
    entries = await log.entries(game_id)
    game = replay(entries)
    if game is None:
        raise NoSuchGame
    if game.status == "aborted":
        await games.note_aborted(game)
        return game, False
    return game, await games.add_played(game, details_of(entries))


async def rebuild(log: GameLog, games: Games) -> tuple[int, int]:
    """File each game in the order of ending, as ratings need. Return how many, and how many new."""
    finished = added = 0
    async for entry in log.scan():
        if any(isinstance(event, Ended | Aborted) for event in entry.events):
            game, is_new = await file_game(entry.game, log, games)
            finished += game.status == "finished"
            added += is_new
    return finished, added
