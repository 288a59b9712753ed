"""A room: this gateway's copy of one game, and the sockets that subscribe to it."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field

import msgspec
from msgspec.structs import replace

from halfboard.bus.contracts import EXECUTE
from halfboard.bus.log import Stored
from halfboard.bus.requester import PendingReply
from halfboard.game.events import Entry, Seated
from halfboard.game.evolve import apply
from halfboard.game.names import people_in
from halfboard.game.state import Game
from halfboard.refusal import NoSuchGame
from halfboard.rules.types import Color
from halfboard.runtime.tasks import Tasks
from halfboard.runtime.time import now_ms
from halfboard.views.game import Viewer, color_of, is_visible_to, view
from halfboard_gateway.rooms.sources import GameSources
from halfboard_gateway.rooms.spectator_fanout import SpectatorFanout


@dataclass(eq=False, slots=True)
class Subscriber:
    viewer: Viewer
    send: Callable[[str], None]
    player: str | None = None
    unanswered: str | None = None
    """The id of the command that this socket is waiting on."""
    pending: PendingReply = field(default_factory=PendingReply)

    @property
    def color(self) -> Color | None:
        return color_of(self.viewer)

    @property
    def command_id(self) -> str | None:
        """The command's id in the log. The colour keeps the two players' ids from colliding."""
        return None if self.unanswered is None else f"{self.viewer}:{self.unanswered}"


def encode(frame: msgspec.Struct) -> str:
    return msgspec.json.encode(frame).decode()


def _seats_someone(entry: Entry) -> bool:
    return any(isinstance(event, Seated) for event in entry.events)


class Room:
    def __init__(self, game_id: str, sources: GameSources, tasks: Tasks) -> None:
        self.id = game_id
        self.subscribers: dict[Viewer, set[Subscriber]] = {}
        self._fanout: SpectatorFanout | None = None
        self._sources = sources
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

    @property
    def connected(self) -> list[Color]:
        """The sides that have a socket here."""
        return [color for viewer in self.subscribers if (color := color_of(viewer))]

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
        entry, before = stored.entry, self._game
        if entry.version <= self.version:
            return
        if before is None or entry.version > self.version + 1 or _seats_someone(entry):
            self._tasks.spawn(self.reach(entry.version))
            return
        self._game = (
            replace(stored.game, seats=before.seats, invited=before.invited)
            if stored.game
            else apply(before, entry)
        )
        self._sequence = stored.sequence
        self._broadcast(entry, before)

    async def reach(self, version: int) -> None:
        async with self._reading:
            if self.version < version:
                await self._read_on()

    async def catch_up(self) -> None:
        async with self._reading:
            await self._read_on()
        await self.refresh_names()

    async def refresh_names(self) -> None:
        """Tell every subscriber if a player has a new name, or has been deleted."""
        async with self._reading:
            if self._game is None:
                return
            named = await self._sources.named(self._game)
            if (named.seats, named.invited) != (self._game.seats, self._game.invited):
                self._game = replace(self._game, seats=named.seats, invited=named.invited)
                self._broadcast(None, self._game)

    def shows_name_of(self, player: str) -> bool:
        return self._game is not None and player in people_in(self._game)

    async def _read_on(self) -> None:
        log = self._sources.log
        last = await log.last(self.id)
        if self._game is None and (archived := await self._sources.archived(self.id, last)):
            self._game = await self._sources.named(archived)
        if last is None:
            return
        unread = await log.read_up_to(
            last, after_version=self.version, after_sequence=self._sequence
        )
        for entry in unread:
            if entry.version > self.version:  # else `on_message` has had it meanwhile
                before, after = self._game, apply(self._game, entry)
                self._game = await self._sources.named(after) if _seats_someone(entry) else after
                if _seats_someone(entry):
                    self._demote_the_seated()
                self._broadcast(entry, before)
        self._sequence = max(self._sequence, last.sequence)

    def _demote_the_seated(self) -> None:
        """A spectator who has taken a seat must not go on seeing all through their old socket."""
        for subscriber in list(self.subscribers.get("all", ())):
            if self.game.color_of(subscriber.player):
                self.unsubscribe(subscriber)
                subscriber.viewer = None
                self.subscribers.setdefault(None, set()).add(subscriber)

    def _broadcast(self, entry: Entry | None, before: Game | None) -> None:
        now = now_ms()
        for viewer, subscribers in self.subscribers.items():
            if entry and not is_visible_to(viewer, entry):
                continue
            frame = view(self.game, viewer, now, after=before)
            if color_of(viewer) is None:
                self._fanout = self._fanout or SpectatorFanout()
                self._fanout.send(encode(frame), (subscriber.send for subscriber in subscribers))
                continue
            text = None
            for subscriber in subscribers:
                if entry and entry.command is not None and entry.command == subscriber.command_id:
                    subscriber.send(encode(replace(frame, ack=subscriber.unanswered)))
                    subscriber.unanswered = None
                    EXECUTE.resolve(subscriber.pending, entry.version)
                else:
                    subscriber.send(text := text or encode(frame))
