"""Cut the power under a game, and count the answered moves that are left. Needs root on Linux.

The data is on ext4 in a loop device, which is shut down without flushing its journal or its pages.
"""

import argparse
import asyncio
import fcntl
import os
import struct
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psutil

from testkit.client import api_client
from testkit.server import HALFBOARD, Server

EXT4_IOC_SHUTDOWN = 0x8004587D
NO_LOG_FLUSH = 2
PAWN_MOVES = [f"{file}{step[0]}{file}{step[1]}" for file in "abcdefgh" for step in ("23", "76")]


def make_disk(image: Path) -> None:
    subprocess.run(["mkfs.ext4", "-q", image, "512M"], check=True, stdout=subprocess.DEVNULL)


@contextmanager
def mounted(image: Path, folder: Path) -> Iterator[None]:
    folder.mkdir(exist_ok=True)
    subprocess.run(["mount", "-o", "loop", image, folder], check=True)
    try:
        yield
    finally:
        subprocess.run(["umount", folder], check=True)


def cut_power(server: Server) -> None:
    parent = psutil.Process(server.process.pid)
    processes = [parent, *parent.children(recursive=True)]
    disk = os.open(server.data_dir, os.O_RDONLY)
    fcntl.ioctl(disk, EXT4_IOC_SHUTDOWN, struct.pack("I", NO_LOG_FLUSH))
    os.close(disk)
    for process in processes:
        process.kill()
    psutil.wait_procs(processes, timeout=10)


async def moves_left(scratch: Path, program: Path) -> int:
    image, server = scratch / "disk.img", Server(scratch, program=program)
    make_disk(image)
    with mounted(image, server.data_dir):
        server.start()
        async with api_client(server.url) as site:
            match = await site.match()
            await match.play(*PAWN_MOVES)
            cut_power(server)
    with mounted(image, server.data_dir), server:
        async with api_client(server.url) as site:
            white = match.guests[0]
            white.site = site
            frame = (await white.get(f"/games/{match.id}")).json()
    return int(frame["view"]["ply"]) if frame.get("you") == "w" else 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, default=HALFBOARD, help="another `halfboard`")
    with tempfile.TemporaryDirectory() as scratch:
        left = asyncio.run(moves_left(Path(scratch), parser.parse_args().program))
    sys.stdout.write(f"{left} of {len(PAWN_MOVES)} answered moves outlived the power cut.\n")
    sys.exit(left != len(PAWN_MOVES))


if __name__ == "__main__":
    main()
