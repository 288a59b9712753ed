"""One game against a house bot, under the server's rules, with its event log in a file."""

import asyncio
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Self

import msgspec

from halfboard.game import events as ev
from halfboard.game.commands import Command, Create, RepairOutage
from halfboard.game.decide import decide
from halfboard.game.evolve import apply, replay
from halfboard.game.state import Game
from halfboard.protocol.frames import Frame
from halfboard.rules.types import Color
from halfboard.runtime.time import now_ms
from halfboard.views.game import is_visible_to, view
from halfboard_board.json_files import FORMAT, read_file, unreadable, write_file

PERSON = "person"
"""The player id of whoever sits at the board."""

Watcher = Callable[[Frame], object]


class _Log(msgspec.Struct):
    format: int
    entries: list[ev.Entry]
    owner: str | None = None


class LocalGame:
    """Each entry is written to disk before any watcher is told of it."""

    def __init__(self, path: Path, entries: list[ev.Entry], owner: str | None) -> None:
        self.path = path
        self.owner = owner
        """The site's player whose game this is. None until the board has been linked."""
        self.entries = entries
        self.game = _replayed(entries)
        person = self.game.color_of(PERSON)
        if person is None or self.game.status == "waiting":
            raise ValueError("a seat is empty")
        self.person: Color = person
        self._watchers: dict[Watcher, Color] = {}
        self._changed = asyncio.Event()

    @classmethod
    def create(cls, path: Path, command: Create, owner: str | None) -> Self:
        now = now_ms()
        entries = [ev.Entry(path.stem, 1, None, now, tuple(decide(None, command, now)))]
        write_file(path, _Log(FORMAT, entries, owner))
        return cls(path, entries, owner)

    @classmethod
    def load(cls, path: Path) -> Self:
        """Raises `OperatorError`."""
        try:
            stored = read_file(path, _Log)
            return cls(path, stored.entries, stored.owner)
        except (ValueError, KeyError, AssertionError) as error:
            raise unreadable(path, error) from error

    def frame(self, viewer: Color) -> Frame:
        return view(self.game, viewer, now_ms())

    def watch(self, watcher: Watcher, viewer: Color) -> None:
        self._watchers[watcher] = viewer
        watcher(self.frame(viewer))

    def unwatch(self, watcher: Watcher) -> None:
        self._watchers.pop(watcher, None)

    async def next_change(self) -> None:
        await self._changed.wait()

    def execute(self, command: Command, command_id: str | None = None) -> None:
        """Raises `Refusal`. Commands with the same id take effect once."""
        if command_id is not None and any(each.command == command_id for each in self.entries):
            return
        before, now = self.game, now_ms()
        if events := decide(before, command, now):
            entry = ev.Entry(before.id, before.version + 1, command_id, now, tuple(events))
            self._save([*self.entries, entry], apply(before, entry))
            for watcher, viewer in self._watchers.items():
                if is_visible_to(viewer, entry):
                    watcher(view(self.game, viewer, now, after=before))

    def give_to(self, owner: str) -> None:
        write_file(self.path, _Log(FORMAT, self.entries, owner))
        self.owner = owner

    def repair_outage(self) -> None:
        """Give the clock back the time since the last entry."""
        self.execute(RepairOutage(self.entries[-1].at))

    def _save(self, entries: list[ev.Entry], game: Game) -> None:
        write_file(self.path, _Log(FORMAT, entries, self.owner))
        self.entries, self.game = entries, game
        self._changed.set()
        self._changed = asyncio.Event()


def _replayed(entries: Sequence[ev.Entry]) -> Game:
    if game := replay(entries):
        return game
    raise ValueError("its log is empty")
