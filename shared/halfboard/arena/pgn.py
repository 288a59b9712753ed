"""An arena's games as PGN."""

from dataclasses import replace

import msgspec

from halfboard.arena.match import PlayedGame
from halfboard.pgn.writer import write_game
from halfboard.records.details import details_of
from halfboard.records.pgn import game_of
from halfboard.records.record import record_of


def pgn_of(played: PlayedGame) -> str:
    """The round is the game's number. It has no date, so a seed gives the same bytes."""
    record = msgspec.structs.replace(record_of(played.game), started_at=None)
    game = game_of(record, details_of(played.game))
    tags = dict(game.tags) | {"Round": str(played.scheduled.number)}
    if played.failure:
        tags["Termination"] = "rules infraction"
    return write_game(replace(game, tags=list(tags.items())))
