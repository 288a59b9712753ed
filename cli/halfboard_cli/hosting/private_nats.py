"""A NATS server that runs as a child of this process, and stops when this process ends."""

import asyncio
import os
import secrets
import socket
import subprocess
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import IO

import structlog

from halfboard.bus.probe import is_storing
from halfboard.refusal import Unavailable
from halfboard.runtime.errors import OperatorError
from halfboard.runtime.programs import find_nats
from halfboard.runtime.readiness import readiness
from halfboard.runtime.tasks import Tasks
from halfboard.storage.files import write_atomically
from halfboard_cli.hosting.data_dir import try_lock
from halfboard_cli.hosting.disk import Disk

START_SECONDS = 120
STOP_SECONDS = 10
MAX_FILE_STORE = "1000TB"
"""No limit. NATS's own is 75% of what is free at its start, which its data may exceed by then."""
DISK_IS_FULL = "The server's disk is full. Games are paused, clocks too, until there is room."

_POLL_SECONDS = 0.02
# However this process ends, the child's stdin closes, and the background `read` then stops it.
_WATCHDOG = 'exec 3<&0; (read _ <&3; kill $$) & exec "$@" 3<&-'

log = structlog.get_logger()


class PrivateNats:
    def __init__(self, data_dir: Path) -> None:
        """Raises `OperatorError` unless a nats-server that syncs is installed."""
        self._program = find_nats()
        self._directory = data_dir.absolute() / "nats"
        self._log_file = self._directory / "nats.log"
        # A token is needed since any local user can reach the port. The leading letter stops NATS
        # from parsing it as a number.
        self._token = f"t{secrets.token_hex(24)}"
        self._port = 0
        self._is_up = False
        self._disk = Disk(data_dir)
        self._child: subprocess.Popen[bytes] | None = None

    @property
    def has_store(self) -> bool:
        return self._directory.is_dir()

    def url_of_running(self) -> str:
        """Return the URL of the server that another process runs on this data."""
        return (self._directory / "url").read_text()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[str]:
        """Yield the server's URL. It is started again if it dies or hangs."""
        self._directory.mkdir(mode=0o700, exist_ok=True)
        self._port = _free_port()
        await self._disk.measure()
        if self._disk.is_full:
            raise OperatorError(f"The disk that holds {self._directory} is full. Make room.")
        readiness.watch("room on the disk", self._has_room)
        with (self._directory / "nats.lock").open("w") as lock:
            await self._wait_for_predecessor(lock)
            try:
                await self._start(lock)
                async with Tasks() as tasks:
                    url = f"nats://{self._token}@127.0.0.1:{self._port}"
                    tasks.every(0.5, lambda: self._supervise(lock))
                    tasks.every(2, lambda: self._kill_if_hung(url))
                    write_atomically(self._directory / "url", url.encode())
                    yield url
            finally:
                await asyncio.to_thread(self._stop)

    async def _wait_for_predecessor(self, lock: IO[str]) -> None:
        """Wait for the NATS server of a killed Halfboard to close its store and its lock."""
        for _ in range(round(STOP_SECONDS / _POLL_SECONDS)):
            if try_lock(lock):
                return
            await asyncio.sleep(_POLL_SECONDS)
        raise OperatorError(
            f"An earlier nats-server is still using {self._directory}. Stop it first."
        )

    async def _start(self, lock: IO[str]) -> None:
        self._is_up = False
        child = self._child = self._spawn(lock)
        for _ in range(round(START_SECONDS / _POLL_SECONDS)):
            said = self._log_file.read_text(errors="replace").strip()
            if "Server is ready" in said:
                self._is_up = True
                return
            if child.poll() is not None:
                break
            await asyncio.sleep(_POLL_SECONDS)
        last_line = said.rpartition("\n")[2]
        raise OperatorError(f"nats-server did not start: {last_line} (see {self._log_file}).")

    def _spawn(self, lock: IO[str]) -> subprocess.Popen[bytes]:
        config = self._directory / "nats.conf"
        config.write_text(
            f"listen: 127.0.0.1:{self._port}\n"
            "authorization { token: $PRIVATE_NATS_TOKEN }\n"
            f"jetstream {{\nmax_file_store: {MAX_FILE_STORE}\nsync_interval: always\n}}\n"
        )
        command = [self._program, "--config", str(config), "--store_dir", str(self._directory)]
        with self._log_file.open("w") as output:
            return subprocess.Popen(
                ["/bin/sh", "-c", _WATCHDOG, "sh", *command],
                stdin=subprocess.PIPE,
                stdout=output,
                stderr=output,
                env={**os.environ, "PRIVATE_NATS_TOKEN": self._token},
                pass_fds=[lock.fileno()],
                start_new_session=True,  # so that Ctrl-C stops the services before NATS
            )

    async def _has_room(self) -> bool:
        return not self._disk.is_full

    async def _supervise(self, lock: IO[str]) -> None:
        was_full = self._disk.is_full
        await self._disk.measure()
        Unavailable.known_cause = DISK_IS_FULL if self._disk.is_full else None
        if self._disk.is_full:
            if not was_full:
                log.error("the disk is full, so play has stopped until there is room")
                await asyncio.to_thread(self._stop)
        elif self._child and self._child.poll() is not None:
            if was_full:
                log.warning("the disk has room again, so play resumes")
            else:
                status = self._child.returncode
                log.warning("nats-server died and is being restarted", status=status)
            self._stop()
            await self._start(lock)

    async def _kill_if_hung(self, url: str) -> None:
        """After a failed write, NATS lives on with a stream locked or with JetStream off."""
        child = self._child
        # Twice, since a suspended machine or a busy process can miss one answer.
        for _ in range(2):
            if not child or not self._is_up or child.poll() is not None or await is_storing(url):
                return
        if child and child.poll() is None:
            log.warning("nats-server has stopped storing, and is being killed")
            child.kill()

    def _stop(self) -> None:
        if self._child is None:
            return
        if self._child.stdin:
            self._child.stdin.close()
        try:
            self._child.wait(STOP_SECONDS)
        except subprocess.TimeoutExpired:
            self._child.kill()
            self._child.wait()


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])
