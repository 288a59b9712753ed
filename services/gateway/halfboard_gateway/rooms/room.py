"""A room: this gateway's copy of one game, and the sockets that subscribe to it."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field

import msgspec
from msgspec.structs import replace

from halfboard.bus.contracts import EXECUTE
from halfboard.bus.log import GameLog, Stored
from halfboard.bus.requester import PendingReply
from halfboard.game.events import Entry
from halfboard.game.evolve import apply
from halfboard.game.state import Game
from halfboard.refusal import NoSuchGame
from halfboard.runtime.tasks import Tasks
from halfboard.runtime.time import now_ms
from halfboard.views.game import Viewer, is_visible_to, view
from halfboard_gateway.rooms.spectator_fanout import SpectatorFanout


@dataclass(eq=False, slots=True)
class Subscriber:
    viewer: Viewer
    send: Callable[[str], None]
    unanswered: str | None = None
    """The id of the command that this socket is waiting on."""
    pending: PendingReply = field(default_factory=PendingReply)

    @property
    def command_id(self) -> str | None:
        """The command's id in the log. The colour keeps the two players' ids from colliding."""
        return None if self.unanswered is None else f"{self.viewer}:{self.unanswered}"


def encode(frame: msgspec.Struct) -> str:
    return msgspec.json.encode(frame).decode()


class Room:
    def __init__(self, game_id: str, log: GameLog, tasks: Tasks) -> None:
        self.id = game_id
        self.subscribers: dict[Viewer, set[Subscriber]] = {}
        self._fanout: SpectatorFanout | None = None
        self._log = log
        self._tasks = tasks
        self._game: Game | None = None
        self._sequence = 0
        self._reading = asyncio.Lock()

    @property
    def game(self) -> Game:
        if self._game is None:
            raise NoSuchGame
        return self._game

    @property
    def version(self) -> int:
        return self._game.version if self._game else 0

    def subscribe(self, subscriber: Subscriber) -> None:
        self.subscribers.setdefault(subscriber.viewer, set()).add(subscriber)
        subscriber.send(encode(view(self.game, subscriber.viewer, now_ms())))

    def unsubscribe(self, subscriber: Subscriber) -> None:
        self.subscribers[subscriber.viewer].discard(subscriber)
        if not self.subscribers[subscriber.viewer]:
            del self.subscribers[subscriber.viewer]

    def acknowledge(self, subscriber: Subscriber) -> None:
        """Answer a command that made no new entry: it changed nothing, or was sent twice."""
        frame = view(self.game, subscriber.viewer, now_ms(), after=self.game)
        subscriber.send(encode(replace(frame, ack=subscriber.unanswered)))
        subscriber.unanswered = None

    def on_message(self, stored: Stored) -> None:
        """Apply a newly stored entry. If earlier ones were missed, read them from the log."""
        self._advance(stored)
        if self.version < stored.entry.version:
            self._tasks.spawn(self.catch_up())

    async def reach(self, version: int) -> None:
        if self.version < version:
            await self.catch_up()

    async def catch_up(self) -> None:
        async with self._reading:
            async for stored in self._log.read(self.id, after=self._sequence):
                self._advance(stored)

    def _advance(self, stored: Stored) -> None:
        if stored.entry.version <= self.version:  # a duplicate, or a copy made to erase a name
            self._sequence = max(self._sequence, stored.sequence)
        elif stored.entry.version == self.version + 1:
            before, self._game = self._game, apply(self._game, stored.entry)
            self._sequence = stored.sequence
            self._broadcast(stored.entry, before)

    def _broadcast(self, entry: Entry, before: Game | None) -> None:
        now = now_ms()
        for viewer, subscribers in self.subscribers.items():
            if not is_visible_to(viewer, entry):
                continue
            frame = view(self.game, viewer, now, after=before)
            if viewer is None:
                self._fanout = self._fanout or SpectatorFanout()
                self._fanout.send(encode(frame), (subscriber.send for subscriber in subscribers))
                continue
            text = None
            for subscriber in subscribers:
                if entry.command is not None and entry.command == subscriber.command_id:
                    subscriber.send(encode(replace(frame, ack=subscriber.unanswered)))
                    subscriber.unanswered = None
                    EXECUTE.resolve(subscriber.pending, entry.version)
                else:
                    subscriber.send(text := text or encode(frame))
