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
    return [_row(game, player) for game in games]


def _row(game: Game, player: str) -> UnfinishedGame:
    frame = view(game, game.color_of(player), now_ms(), after=game)
    return UnfinishedGame(
        game.id,
        frame.you,
        frame.mode,
        frame.status,
        frame.seats,
        frame.view.to_move,
        frame.view.ply,
        frame.rules,
        frame.clock,
        frame.invited,
        frame.tournament.id if frame.tournament else None,
    )
