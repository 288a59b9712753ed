"""A player's unfinished games."""

from halfboard.game.state import Game
from halfboard.protocol.games import UnfinishedGame
from halfboard.runtime.time import now_ms
from halfboard.views.game import view


def playing_rows(games: list[Game], player: str) -> list[UnfinishedGame]:
    """Return the games as the player sees them, with the newest first."""
    now = now_ms()
    return [
        UnfinishedGame.of(game.id, view(game, game.color_of(player), now, after=game))
        for game in sorted(games, key=lambda game: game.created_at, reverse=True)
    ]
