"""A disk whose power can be cut: ext4 in a loop device. Needs root on Linux."""

import fcntl
import os
import struct
import subprocess
import time
from pathlib import Path

EXT4_IOC_SHUTDOWN = 0x8004587D
NO_LOG_FLUSH = 2


class LoopDisk:
    def __init__(self, image: Path, folder: Path, size: str) -> None:
        self.folder = folder
        self._image, self._size = image, size

    def format(self) -> None:
        self._image.unlink(missing_ok=True)
        command = ["mkfs.ext4", "-q", self._image, self._size]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)

    def mount(self) -> None:
        self.folder.mkdir(exist_ok=True)
        subprocess.run(["mount", "-o", "loop", self._image, self.folder], check=True)

    def cut_power(self) -> None:
        """Shut it down without flushing its journal or its pages."""
        disk = os.open(self.folder, os.O_RDONLY)
        fcntl.ioctl(disk, EXT4_IOC_SHUTDOWN, struct.pack("I", NO_LOG_FLUSH))
        os.close(disk)

    def unmount(self) -> None:
        """Return once the device is free, so that the next mount has to recover the journal."""
        subprocess.run(["umount", self.folder], check=True)
        while subprocess.check_output(["losetup", "--associated", self._image]):
            time.sleep(0.05)
