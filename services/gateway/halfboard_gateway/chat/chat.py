"""Reading and writing in chat rooms."""

from halfboard.bus import contracts
from halfboard.bus.connection import Bus
from halfboard.records.record import to_datetime
from halfboard.refusal import Refusal
from halfboard.stores.tournaments import TOURNAMENTS, NoSuchTournament
from halfboard.views.chat import ChatRoom, Message, OverseenGame, RoomAccess, chat_view
from halfboard_gateway.chat.store import ChatStore, RoomId
from halfboard_gateway.core.games.rooms import GameRooms
from halfboard_gateway.core.identity.names import NameDirectory
from halfboard_gateway.core.identity.types import Player


class Chat:
    def __init__(self, store: ChatStore, bus: Bus, games: GameRooms, names: NameDirectory) -> None:
        self.store = store
        self._bus = bus
        self._games = games
        self._names = names

    async def room(self, room: RoomId) -> ChatRoom:
        """Return all that is in the room. Only `chat_view` may show it to anyone."""
        access, stored = await self._access(room), await self.store.latest(room)
        authors = {message.author for message in stored}
        names = await self._names.look_up(list(authors))
        overseers = {message.author for message in stored if message.overseen}
        in_play = [game for player in overseers for game in await self._overseen_by(player)]
        messages = [
            Message(
                each.id,
                each.author,
                names[each.author],
                each.text,
                to_datetime(each.at),
                tuple(game for game in in_play if game.id in each.overseen),
            )
            for each in stored
            if each.author in names
        ]
        return ChatRoom(access, messages, await self.store.mutes_of(authors) if authors else {})

    async def write(self, room: RoomId, author: Player, text: str) -> None:
        (await self._access(room)).require_reader(author.id)
        if room.kind != "players" and not author.username:
            raise Refusal("account_needed", "Sign in to write here.")
        overseen = await self._overseen_by(author.id) if author.username else []
        await self.store.add(room, author.id, text, [game.id for game in overseen])
        await contracts.CHAT_CHANGED.publish(self._bus, room.id)

    async def message_of_another(self, room_id: RoomId, message_id: str, reader: str) -> Message:
        """Return a message that the reader sees, or would see but for a mute."""
        room = await self.room(room_id)
        seen = chat_view(ChatRoom(room.access, room.messages, {}), reader)
        if not any(each.id == message_id and not each.own for each in seen):
            raise Refusal("not_found", "That message is no longer there, or is your own.")
        return next(message for message in room.messages if message.id == message_id)

    async def mute(self, player: str, muted: str) -> None:
        await self.store.mute(player, muted)
        await contracts.CHAT_CHANGED.publish(self._bus, player)

    async def unmute(self, player: str, mute_id: str) -> None:
        await self.store.unmute(player, mute_id)
        await contracts.CHAT_CHANGED.publish(self._bus, player)

    async def _access(self, room: RoomId) -> RoomAccess:
        if room.kind != "tournament":
            return RoomAccess.of_game(room.kind, await self._games.game(room.id))
        if not await TOURNAMENTS.last(self._bus, room.id):
            raise NoSuchTournament
        return RoomAccess(room.kind, room.id)

    async def _overseen_by(self, player: str) -> list[OverseenGame]:
        if await TOURNAMENTS.is_empty(self._bus):
            return []
        return await contracts.LIST_OVERSEEN.call(self._bus, player)
