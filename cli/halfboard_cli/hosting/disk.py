"""Watching the room on the disk that holds the data."""

import shutil
from pathlib import Path

import prometheus_client
import structlog

MEBIBYTE = 1024 * 1024
FULL_BYTES = 16 * MEBIBYTE
"""Play stops with this much left, since a write that is cut short can hang NATS."""
LOW_BYTES = 1024 * MEBIBYTE

_free = prometheus_client.Gauge("halfboard_disk_free_bytes", "Room on the data's disk, in 16 MiB")
_size = prometheus_client.Gauge("halfboard_disk_size_bytes", "Size of the data's disk")

log = structlog.get_logger()


class Disk:
    def __init__(self, directory: Path) -> None:
        """A directory that does not exist stands for the disk that it would be on."""
        self.is_full = False
        self._path = next(p for p in (directory, *directory.absolute().parents) if p.exists())
        self._is_low = False

    async def measure(self) -> None:
        size, _, free = shutil.disk_usage(self._path)
        # Rounded, or on a quiet server the gauge would reveal a silent touch.
        rounded = free - free % FULL_BYTES
        _free.set(rounded)
        _size.set(size)
        # Twice the room to resume, so that play does not stop and start by turns.
        self.is_full = free < FULL_BYTES * (2 if self.is_full else 1)
        is_low = free < max(4 * FULL_BYTES, min(LOW_BYTES, size // 10))
        if is_low and not self._is_low:
            log.warning("the disk is nearly full", free_mib=rounded // MEBIBYTE)
        self._is_low = is_low
