"""A player's unfinished games."""

from halfboard.bus.live import LiveGames
from halfboard.game.state import Game
from halfboard.protocol.games import UnfinishedGame
from halfboard.runtime.time import now_ms
from halfboard.views.game import view
from halfboard_gateway.rooms.registry import RoomRegistry

MAX_LISTED = 200


async def unfinished_games(
    live: LiveGames, rooms: RoomRegistry, player: str, most: int | None = None
) -> list[Game]:
    games = await rooms.games(sorted(await live.ids(player))[:most])
    return [game for game in games if game.color_of(player) and not game.is_over]


async def list_playing(live: LiveGames, rooms: RoomRegistry, player: str) -> list[UnfinishedGame]:
    """Return them as the player sees them, with the newest first."""
    games = await unfinished_games(live, rooms, player, MAX_LISTED)
    games.sort(key=lambda game: game.created_at, reverse=True)
    now = now_ms()
    return [
        UnfinishedGame.of(game.id, view(game, game.color_of(player), now, after=game))
        for game in games
    ]
