"""Lines of text over a serial port."""

import asyncio
import io
import termios
from contextlib import suppress
from typing import Self

import serialx

from halfboard_board.machine.faults import MachineFault

_FAILURES = (OSError, serialx.SerialException, termios.error)


class SerialLine:
    def __init__(
        self,
        name: str,
        reader: asyncio.StreamReader,
        writer: serialx.SerialStreamWriter[serialx.BaseSerialTransport],
    ) -> None:
        self._unplugged = f"The {name} is disconnected. Check its cable and power, then resume."
        self._reader = reader
        self._writer = writer

    @classmethod
    async def open(cls, name: str, device: str, baud: int) -> Self:
        """Raises `MachineFault`, as do the other methods once the cable is out."""
        try:
            return cls(name, *await serialx.open_serial_connection(device, baudrate=baud))
        except (*_FAILURES, ValueError) as error:
            cause = getattr(error, "strerror", None) or error
            raise MachineFault(
                f"Cannot open the {name} at {device}: {cause}. Check the path and the cable, and "
                "that you are in the dialout group."
            ) from error

    def fileno(self) -> int | None:
        """Return the port's file descriptor, or None for a port that is reached over a network."""
        with suppress(io.UnsupportedOperation):
            return self._writer.transport.serial.fileno()
        return None

    async def read_line(self) -> str:
        while True:
            try:
                line = await self._reader.readline()
            except ValueError:  # 64 KiB with no line break: noise, or the wrong speed
                continue
            except _FAILURES:
                line = b""
            if not line:
                raise MachineFault(self._unplugged)
            return line.decode("ascii", errors="replace").strip()

    def write(self, text: str) -> None:
        if self._writer.is_closing():
            raise MachineFault(self._unplugged)
        self._writer.write(text.encode("ascii"))

    async def close(self) -> None:
        self._writer.close()
        with suppress(*_FAILURES, TimeoutError):
            async with asyncio.timeout(1):
                await self._writer.wait_closed()
