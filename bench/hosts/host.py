"""One machine: what `halfboard hosts` asks of it, and what can happen to it."""

import asyncio
import shutil
import subprocess
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from bench.hosts import network
from bench.hosts.containers import Container, kill, read_project
from bench.loop_disk import LoopDisk
from halfboard.runtime.errors import OperatorError
from halfboard_cli.hosts.configuration import Configuration
from halfboard_cli.hosts.machine import Pipe


class Programs:
    """Stands in for images. A release is this checkout's code, unless another is `coming`."""

    def __init__(self) -> None:
        self.coming: dict[str, object] = {}
        self.of_release: dict[str, dict[str, object]] = {}

    async def provide_servers(self, *, is_rebuilt: bool = False) -> None:
        assert shutil.which("nft"), "Run scripts/setup --hosts."

    async def build(self, release: str) -> None:
        self.of_release[release], self.coming = self.coming, {}

    async def share(self, release: str) -> None:
        assert release in self.of_release


class Host:
    def __init__(
        self, name: str, configuration: Configuration, programs: Programs, scratch: Path
    ) -> None:
        self.name = name
        self.disk = LoopDisk(scratch / "disks" / name, scratch / name, "4G")
        self.is_up = True
        self._configuration = configuration
        self._programs = programs
        self._logs = scratch
        self._projects: dict[str | None, dict[str, Container]] = {}
        self._stopped: set[str | None] = set()
        self._commands: set[asyncio.subprocess.Process] = set()
        self.disk.format()
        self.disk.mount()

    async def crash(self) -> None:
        self.is_up = False
        containers = [it for project in self._projects.values() for it in project.values()]
        await asyncio.gather(
            *(container.stop(is_sudden=True) for container in containers),
            *map(kill, self._commands),
        )

    async def stop_nats(self) -> None:
        await self._projects[None]["nats"].stop()

    def lose_power(self) -> None:
        """Follow this with `crash` and `recover_disk`."""
        network.unplug(self.name)
        self.disk.cut_power()

    async def recover_disk(self, *, is_replaced: bool = False) -> None:
        await asyncio.to_thread(self.disk.unmount)
        if is_replaced:
            self._projects.clear()
            await asyncio.to_thread(self.disk.format)
        await asyncio.to_thread(self.disk.mount)

    def boot(self) -> None:
        network.heal(self.name)
        self.is_up = True
        for project in self._projects.keys() - self._stopped:
            self._start(project)

    async def install(self) -> None:
        self._require_up()
        for volume, files in self._configuration.volumes.items():
            (folder := self.disk.folder / f"{volume}-config").mkdir(exist_ok=True)
            for name, content in files.items():
                if not (path := folder / name).exists():  # nothing here changes it
                    path.write_bytes(content)
                    path.chmod(0o400)
        network.run("sync", "--file-system", self.disk.folder)

    async def start_servers(self, *, is_founding: bool = False) -> None:
        self._require_up()
        if None not in self._projects:
            self._projects[None] = self._containers(None, "new" if is_founding else "existing")
        self._start(None)

    async def erase(self) -> None:
        self._require_up()
        for project in list(self._projects):
            await self.remove(project)
        for volume in ("etcd", "nats", "postgres"):
            shutil.rmtree(self.disk.folder / volume, ignore_errors=True)

    async def ask(self, server: str, *command: str) -> str:
        self._require_up()
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        process = await self._projects[None][server].run(*command, **pipes)
        output, complaint = await process.communicate()
        if process.returncode:
            raise OperatorError(f"{self.name}: {complaint.decode()[-500:]}")
        return output.decode()

    async def health(self, release: str | None = None) -> dict[str, bool]:
        self._require_up()
        project = self._projects.get(release, {})
        verdicts = await asyncio.gather(*(it.check_health() for it in project.values()))
        return dict(zip(project, verdicts, strict=True))

    async def releases(self) -> set[str]:
        self._require_up()
        return set(filter(None, self._projects))

    async def start(self, release: str) -> None:
        self._require_up()
        if release not in self._projects:
            self._projects[release] = self._containers(release)
            del self._projects[release]["tool"]
        self._start(release)

    async def stop(self, release: str | None) -> None:
        self._require_up()
        self._stopped.add(release)
        await asyncio.gather(*(it.stop() for it in self._projects.get(release, {}).values()))
        self._require_up()

    async def remove(self, release: str | None) -> None:
        await self.stop(release)
        self._projects.pop(release, None)

    @asynccontextmanager
    async def running(
        self, release: str, *arguments: str, stdin: Pipe = None, stdout: Pipe = None
    ) -> AsyncIterator[asyncio.subprocess.Process]:
        self._require_up()
        pipes = {name: it for name, it in (("stdin", stdin), ("stdout", stdout)) if it is not None}
        process = await self._containers(release)["tool"].run("halfboard", *arguments, **pipes)
        self._commands.add(process)
        try:
            yield process
        finally:
            self._commands.discard(process)
            await kill(process)

    def _start(self, project: str | None) -> None:
        self._stopped.discard(project)
        for container in self._projects[project].values():
            container.start()

    def _containers(self, release: str | None, state: str = "") -> dict[str, Container]:
        variables = self._configuration.variables | {"RELEASE": release, "CLUSTER_STATE": state}
        services = read_project("release.yml" if release else "compose.yml", variables)
        options = self._programs.of_release[release] if release else {}
        return {
            name: Container(
                self.name, it, self.disk.folder, self._logs / f"{self.name}-{name}.log", **options
            )
            for name, it in services.items()
        }

    def _require_up(self) -> None:
        if not self.is_up:
            raise OperatorError(f"{self.name} does not answer.")
