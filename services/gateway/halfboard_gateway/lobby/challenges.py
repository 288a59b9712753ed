"""Games whose free seat is kept for one player. They are in the log like any invitation."""

from halfboard.bus import commands
from halfboard.bus.connection import Bus
from halfboard.game.commands import Decline
from halfboard.game.state import Game
from halfboard.protocol.games import NewGame
from halfboard.protocol.lobby import Challenges, PublicGame
from halfboard.protocol.moderation import Person
from halfboard.protocol.notices import Inbox
from halfboard.refusal import Refusal, Unavailable
from halfboard.stores import live
from halfboard_gateway.core.games.rooms import GameRooms
from halfboard_gateway.core.identity.types import Player
from halfboard_gateway.lobby.blocks import Blocks
from halfboard_gateway.lobby.playing import playing_rows
from halfboard_gateway.lobby.public_games import lobby_row


class OpenChallenges:
    def __init__(self, bus: Bus, rooms: GameRooms, blocks: Blocks) -> None:
        self._bus = bus
        self._rooms = rooms
        self._blocks = blocks

    async def require_allowed(self, host: Player, invited: Person, options: NewGame) -> None:
        if invited.id == host.id:
            raise Refusal("bad_request", "You cannot challenge yourself.")
        if options.opponent != "human":
            raise Refusal("bad_request", "Give either `invite` or a bot as `opponent`.")
        if invited.banned or await self._blocks.has_blocked(invited.id, host.id):
            raise Refusal("blocked", "That player does not accept your challenges.")

    async def of(self, player: str) -> Challenges:
        inbox = await self.inbox(player)
        return Challenges(inbox.incoming, inbox.outgoing)

    async def inbox(self, player: str) -> Inbox:
        """Return the player's open challenges and unfinished games, reading each game once."""
        own = await self._rooms.unfinished(player)
        invited = await live.invitations_to(self._bus, player) - {game.id for game in own}
        incoming = await self._open(invited)
        outgoing = [game for game in own if game.invited]
        return Inbox(_oldest_first(incoming), _oldest_first(outgoing), playing_rows(own, player))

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
        await self._decline_each(
            player, await self._open(await live.invitations_to(self._bus, player))
        )

    async def _decline_each(self, player: str, games: list[Game]) -> None:
        for game in games:
            try:
                await commands.send(self._bus, game.id, Decline(player))
            except Unavailable:
                raise
            except Refusal:  # it has just been accepted
                continue

    async def _between(self, host: str, invited: str) -> list[Game]:
        return await self._open(
            await live.games_of(self._bus, host) & await live.invitations_to(self._bus, invited)
        )

    async def _open(self, ids: set[str]) -> list[Game]:
        games = await self._rooms.games(ids)
        return [game for game in games if game.invited and game.status == "waiting"]


def _oldest_first(games: list[Game]) -> list[PublicGame]:
    return [lobby_row(game) for game in sorted(games, key=lambda game: game.created_at)]
