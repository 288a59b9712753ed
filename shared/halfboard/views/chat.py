"""Who may enter a chat room, and which of its messages each reader gets.

An organiser sees everything in their tournament's games, so what they write waits for the games
that were in play when they wrote it. In the tournament's own rooms it waits for every reader, since
a player could read those without signing in. Elsewhere it waits for those games' players.
"""

from collections.abc import Mapping, Set
from datetime import datetime

from msgspec import Struct

from halfboard.game.names import Name
from halfboard.game.state import Game
from halfboard.protocol.chat import ChatMessage, RoomKind
from halfboard.refusal import Refusal

MESSAGES_SHOWN = 100


class OverseenGame(Struct, frozen=True):
    """A game in play whose tournament's organiser sees all of it."""

    id: str
    tournament: str
    players: tuple[str, str]


class Message(Struct, frozen=True):
    id: str
    author: str
    name: Name
    text: str
    at: datetime
    waits_for: tuple[OverseenGame, ...] = ()


class RoomAccess(Struct, frozen=True):
    kind: RoomKind
    tournament: str | None
    players: frozenset[str] = frozenset()
    is_live: bool = False

    @classmethod
    def of_game(cls, kind: RoomKind, game: Game) -> "RoomAccess":
        players = frozenset(seat.player for seat in game.seats.values())
        return cls(kind, game.tournament.id if game.tournament else None, players, not game.is_over)

    def require_reader(self, reader: str | None) -> None:
        if self.kind == "players" and reader not in self.players:
            raise Refusal("forbidden", "This chat is for the game's two players.")
        if self.kind == "spectators" and self.is_live and reader in self.players:
            raise Refusal("forbidden", "You can read the spectators' chat once the game is over.")


class ChatRoom(Struct, frozen=True):
    access: RoomAccess
    messages: list[Message]
    """The oldest first."""
    mutes: Mapping[str, Set[str]]
    """Whom each reader has muted."""


def chat_view(room: ChatRoom, reader: str | None) -> list[ChatMessage]:
    """Return what the reader may see, or raise `Refusal`."""
    room.access.require_reader(reader)
    muted = room.mutes.get(reader or "", frozenset())
    readable = [
        message
        for message in room.messages
        if message.author not in muted and not _is_withheld(message, room.access, reader)
    ]
    return [_shown(message, reader) for message in readable[-MESSAGES_SHOWN:]]


def _is_withheld(message: Message, access: RoomAccess, reader: str | None) -> bool:
    return reader != message.author and any(
        reader in game.players or game.tournament == access.tournament for game in message.waits_for
    )


def _shown(message: Message, reader: str | None) -> ChatMessage:
    name, own = message.name, reader == message.author
    is_held = own and bool(message.waits_for)
    return ChatMessage(message.id, name.name, name.username, message.text, message.at, own, is_held)
