"""Games whose free seat is kept for one player. They are in the log like any invitation."""

from halfboard.bus import commands
from halfboard.bus.connection import Bus
from halfboard.bus.live import LiveGames
from halfboard.game.commands import Decline
from halfboard.game.state import Game
from halfboard.protocol.games import NewGame
from halfboard.protocol.lobby import Challenges, PublicGame
from halfboard.protocol.moderation import Person
from halfboard.refusal import Refusal, Unavailable
from halfboard_gateway.identity.types import Player
from halfboard_gateway.lobby.blocks import Blocks
from halfboard_gateway.lobby.public_games import lobby_row
from halfboard_gateway.rooms.registry import RoomRegistry

MAX_LISTED = 200
MAX_TO_ONE_PLAYER = 10


class Challenging:
    def __init__(self, bus: Bus, live: LiveGames, rooms: RoomRegistry, blocks: Blocks) -> None:
        self._bus = bus
        self._live = live
        self._rooms = rooms
        self._blocks = blocks

    async def require_allowed(self, host: Player, invited: Person, options: NewGame) -> None:
        if invited.id == host.id:
            raise Refusal("bad_request", "You cannot challenge yourself.")
        if options.opponent != "human":
            raise Refusal("bad_request", "Give either `invite` or a bot as `opponent`.")
        if invited.banned or await self._blocks.has_blocked(invited.id, host.id):
            raise Refusal("blocked", "That player does not accept your challenges.")
        if len(await self._between(host.id, invited.id)) >= MAX_TO_ONE_PLAYER:
            raise Refusal(
                "too_many_challenges",
                f"That player has {MAX_TO_ONE_PLAYER} challenges of yours to answer already.",
            )

    async def of(self, player: str) -> Challenges:
        """Return the open ones, with the oldest first."""
        seated = await self._live.ids(player)
        invited = await self._live.invitations(player) - seated
        return Challenges(await self._rows(invited), await self._rows(seated))

    async def decline(self, player: str, game_id: str, *, block: bool = False) -> None:
        game = await self._rooms.game(game_id)
        if block and game.is_kept_for(player):
            (host,) = game.seats.values()
            await self.block(player, host.player)
        await commands.send(self._bus, game_id, Decline(player))

    async def block(self, player: str, other: str) -> None:
        """Block the other player, and decline their open challenges."""
        await self._blocks.add(player, other)
        await self._decline_each(player, await self._between(other, player))

    async def decline_all(self, player: str) -> None:
        await self._decline_each(player, await self._open(await self._live.invitations(player)))

    async def _decline_each(self, player: str, games: list[Game]) -> None:
        for game in games:
            try:
                await commands.send(self._bus, game.id, Decline(player))
            except Unavailable:
                raise
            except Refusal:  # it has just been accepted
                continue

    async def _between(self, host: str, invited: str) -> list[Game]:
        return await self._open(await self._live.ids(host) & await self._live.invitations(invited))

    async def _rows(self, ids: set[str]) -> list[PublicGame]:
        games = await self._open(set(sorted(ids)[:MAX_LISTED]))
        return [lobby_row(game) for game in sorted(games, key=lambda game: game.created_at)]

    async def _open(self, ids: set[str]) -> list[Game]:
        games = await self._rooms.games(ids)
        return [game for game in games if game.invited and game.status == "waiting"]
