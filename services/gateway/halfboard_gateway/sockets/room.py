"""One game as this gateway knows it, and the sockets that watch it."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field

import msgspec
from msgspec.structs import replace

from halfboard.bus.contracts import EXECUTE
from halfboard.bus.log import GameLog, Stored
from halfboard.bus.switchboard import Line
from halfboard.game.events import Entry
from halfboard.game.evolve import apply
from halfboard.game.state import Game
from halfboard.game.view import Viewer, notices, view
from halfboard.refusal import NoSuchGame
from halfboard.runtime.tasks import Tasks
from halfboard.runtime.time import now_ms
from halfboard_gateway.sockets.gallery import Gallery


@dataclass(eq=False, slots=True)
class Member:
    viewer: Viewer
    send: Callable[[str], None]
    unanswered: str | None = None
    """The id of the command that this socket is waiting on."""
    line: Line = field(default_factory=Line)

    @property
    def order_id(self) -> str | None:
        """The command's id in the log, where neither side can use up the other's."""
        return None if self.unanswered is None else f"{self.viewer}:{self.unanswered}"


def encode(frame: msgspec.Struct) -> str:
    return msgspec.json.encode(frame).decode()


class Room:
    def __init__(self, game_id: str, log: GameLog, tasks: Tasks) -> None:
        self.id = game_id
        self.members: dict[Viewer, set[Member]] = {}
        self._gallery: Gallery | None = None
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

    def admit(self, member: Member) -> None:
        self.members.setdefault(member.viewer, set()).add(member)
        member.send(encode(view(self.game, member.viewer, now_ms())))

    def dismiss(self, member: Member) -> None:
        self.members[member.viewer].discard(member)
        if not self.members[member.viewer]:
            del self.members[member.viewer]

    def acknowledge(self, member: Member) -> None:
        """Answer a command that made no new entry: it changed nothing, or was sent twice."""
        frame = view(self.game, member.viewer, now_ms(), after=self.game)
        member.send(encode(replace(frame, ack=member.unanswered)))
        member.unanswered = None

    def hear(self, stored: Stored) -> None:
        """Take an entry as it is stored. Some never arrive, so a gap is filled from the log."""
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
        if stored.entry.version <= self.version:  # heard twice, or copied to erase a name
            self._sequence = max(self._sequence, stored.sequence)
        elif stored.entry.version == self.version + 1:
            before, self._game = self._game, apply(self._game, stored.entry)
            self._sequence = stored.sequence
            self._tell(stored.entry, before)

    def _tell(self, entry: Entry, before: Game | None) -> None:
        now = now_ms()
        for viewer, members in self.members.items():
            if not notices(viewer, entry):
                continue
            frame = view(self.game, viewer, now, after=before)
            if viewer is None:
                self._gallery = self._gallery or Gallery()
                self._gallery.show(encode(frame), (member.send for member in members))
                continue
            text = None
            for member in members:
                if entry.command is not None and entry.command == member.order_id:
                    member.send(encode(replace(frame, ack=member.unanswered)))
                    member.unanswered = None
                    EXECUTE.overhear(member.line, entry.version)
                else:
                    member.send(text := text or encode(frame))
