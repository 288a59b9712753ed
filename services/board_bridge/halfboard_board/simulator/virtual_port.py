"""A pseudo-terminal that stands for a serial port, and can be unplugged."""

import asyncio
import os
import tty
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path


class VirtualPort:
    def __init__(self, path: Path, on_bytes: Callable[[bytes], None]) -> None:
        """`path` becomes a link to the device, so that it stays the same when replugged."""
        self.path = path
        self._on_bytes = on_bytes
        self._ends: tuple[int, int] | None = None

    def plug(self) -> None:
        if self._ends:
            return
        # The far end is held open too, or ours would fail whenever no driver is connected.
        ours, theirs = self._ends = os.openpty()
        tty.setraw(theirs)
        os.set_blocking(ours, False)
        self.path.unlink(missing_ok=True)
        self.path.symlink_to(os.ttyname(theirs))
        asyncio.get_running_loop().add_reader(ours, self._read, ours)

    def unplug(self) -> None:
        if self._ends:
            asyncio.get_running_loop().remove_reader(self._ends[0])
            for end in self._ends:
                os.close(end)
            self._ends = None
            self.path.unlink(missing_ok=True)

    def send(self, line: str) -> None:
        """Send a line. As on a real serial port, it is lost if nobody is reading."""
        if self._ends:
            with suppress(BlockingIOError):
                os.write(self._ends[0], f"{line}\r\n".encode())

    def _read(self, end: int) -> None:
        with suppress(BlockingIOError):
            self._on_bytes(os.read(end, 1024))
