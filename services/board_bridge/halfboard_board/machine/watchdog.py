"""A second process that shares the controller's port, and cuts the magnet if the bridge dies.

GRBL cannot tell that its sender has gone, and would leave the magnet on for ever. This file is
also that process's program, so it imports only the standard library.
"""

import asyncio
import os
import signal
import sys
import time
from contextlib import suppress
from typing import Self

BRAKING_SECONDS = 0.5

_SAFETY_DOOR, _RESET = b"\x84", b"\x18"


class Watchdog:
    def __init__(self, process: asyncio.subprocess.Process) -> None:
        self._process = process

    @classmethod
    async def start(cls, port: int) -> Self:
        """Watch over the port with this file descriptor. Raises `OSError`."""
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-I", "-S", __file__, str(port)),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.DEVNULL,
            pass_fds=[port],
            start_new_session=True,  # out of reach of a signal to the bridge's process group
        )
        return cls(process)

    async def dismiss(self) -> None:
        """End the process, which then sends nothing."""
        with suppress(ProcessLookupError):
            self._process.kill()
        await self._process.wait()


def _watch(port: int) -> None:
    # A service manager sends this to whatever outlives the bridge.
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    sys.stdin.buffer.read()  # the kernel closes the other end, however the bridge ends
    with suppress(OSError):
        # This one byte brakes the head and then cuts the coolant and spindle pins, with no steps
        # lost. The reset is for a controller that ignores it, or a magnet on another pin.
        os.write(port, _SAFETY_DOOR)
        time.sleep(BRAKING_SECONDS)
        os.write(port, _RESET)


if __name__ == "__main__":
    _watch(int(sys.argv[1]))
