"""Throwaway NATS and PostgreSQL servers that can be killed and paused.

They are containers if a Docker engine answers, and otherwise the system's programs.
"""

import asyncio
import functools
import itertools
import os
import re
import resource
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import asyncpg
import docker
from testcontainers.core.container import DockerContainer

from halfboard.runtime.programs import find_nats
from testkit.server import free_port

COMPOSE_FILE = Path(__file__).parents[1] / "docker-compose.yml"

_POSTGRES_HOMES = (
    "usr/lib/postgresql/*",
    "opt/homebrew/opt/postgresql@*",
    "usr/local/opt/postgresql@*",
)


@functools.cache
def has_docker():
    try:
        return docker.from_env(timeout=10).ping()
    except docker.errors.DockerException:
        return False


class Process:
    """Signals reach its children too."""

    def __init__(self, command, log, **options):
        self.log = log
        self._command, self._options = command, options
        self._process = None

    def start(self):
        with self.log.open("a") as output:
            self._process = subprocess.Popen(
                self._command, stdout=output, stderr=output, **self._options
            )

    def start_if_exited(self):
        if self._process.poll() is not None:
            self.start()

    def kill(self):
        self._signal(signal.SIGKILL)
        self._process.wait()

    def pause(self):
        self._signal(signal.SIGSTOP)

    def resume(self):
        self._signal(signal.SIGCONT)

    def fill_disk(self):
        """Make its writes fail or fall short, as on a full disk, until `make_room`."""
        resource.prlimit(self._process.pid, resource.RLIMIT_FSIZE, (4096, resource.RLIM_INFINITY))

    def make_room(self):
        self.kill()
        self.start()

    def stop(self, how=signal.SIGTERM):
        self.resume()
        self._process.send_signal(how)
        return self._process.wait(30)

    def _signal(self, number):
        if self._process.poll() is None:
            listing = ["pgrep", "-P", str(self._process.pid)]
            children = subprocess.run(listing, capture_output=True).stdout.split()
            for pid in (self._process.pid, *map(int, children)):
                with suppress(ProcessLookupError):
                    os.kill(pid, number)


class Container:
    def __init__(self, started):
        wrapped = started.get_wrapped_container()
        self.start, self.pause, self.resume = wrapped.start, wrapped.pause, wrapped.unpause
        self._wrapped = wrapped

    def kill(self):
        self._wrapped.kill()
        self._wrapped.wait()


def _container(name, inner_port, port):
    """Of the image that Compose uses, on a port that stays the same through a restart."""
    image = re.search(rf"image: ({name}:\S+)", COMPOSE_FILE.read_text())[1]
    container = DockerContainer(image)
    container.ports[f"{inner_port}/tcp"] = "127.0.0.1", port  # `with_bind_ports` takes no address
    return container


def _wait_until(is_up):
    for _ in range(600):
        with suppress(OSError, asyncpg.PostgresError, asyncpg.InterfaceError):
            if is_up():
                return
        time.sleep(0.1)
    raise AssertionError("the server did not come up")


@contextmanager
def running_nats():
    """Yield the server, with its `url`."""
    port = free_port()

    def greets():
        with socket.create_connection(("127.0.0.1", port), timeout=5) as connection:
            return connection.recv(4) == b"INFO"

    with _nats_container(port) if has_docker() else _nats_process(port) as server:
        server.url = f"nats://127.0.0.1:{port}"
        _wait_until(greets)
        yield server


@contextmanager
def _nats_container(port):
    with _container("nats", 4222, port).with_command("-js -sd /data") as started:
        yield Container(started)


@contextmanager
def _nats_process(port):
    with tempfile.TemporaryDirectory() as directory:
        command = [find_nats(), "-js", "-sd", directory, "-a", "127.0.0.1"]
        server = Process([*command, "-p", str(port)], Path(directory) / "log")
        server.start()
        try:
            yield server
        finally:
            server.kill()


@contextmanager
def nats_cluster(directory):
    """Yield three joined servers of the system's program, each with its `name` and `url`."""
    routes = [f"nats://127.0.0.1:{free_port()}" for _ in range(3)]
    with ExitStack() as stack:
        servers = []
        for number, route in enumerate(routes):
            name, port = f"nats-{number}", free_port()
            command = [find_nats(), "-js", "-sd", directory / name, "-a", "127.0.0.1", "-n", name]
            joining = ["--cluster_name", "test", "--cluster", route, "--routes", ",".join(routes)]
            server = Process([*command, "-p", str(port), *joining], directory / f"{name}.log")
            server.name, server.url = name, f"nats://127.0.0.1:{port}"
            server.start()
            stack.callback(server.kill)
            servers.append(server)
        yield servers


@contextmanager
def running_postgres():
    """Yield the server, whose `new_database()` returns the URL of an empty one."""
    port = free_port()
    url = f"postgresql://halfboard:test@127.0.0.1:{port}"
    names = (f"test{n}" for n in itertools.count())

    async def run(statement):
        connection = await asyncpg.connect(f"{url}/postgres")
        await connection.execute(statement)
        await connection.close()
        return True

    def execute(statement):
        with ThreadPoolExecutor() as aside:  # the caller may be on an event loop
            return aside.submit(asyncio.run, run(statement)).result()

    def new_database():
        execute(f"CREATE DATABASE {(name := next(names))}")
        return f"{url}/{name}"

    with _postgres_container(port) if has_docker() else _postgres_process(port) as server:
        server.new_database = new_database
        _wait_until(lambda: execute("SELECT 1"))
        yield server


@contextmanager
def _postgres_container(port):
    container = _container("postgres", 5432, port)
    with container.with_envs(POSTGRES_USER="halfboard", POSTGRES_PASSWORD="test") as started:
        yield Container(started)


@contextmanager
def _postgres_process(port):
    found = [Path(path).resolve() for path in [shutil.which("initdb")] if path]
    found += [path for home in _POSTGRES_HOMES for path in Path("/").glob(f"{home}/bin/initdb")]
    assert found, "PostgreSQL is not installed. Run scripts/setup --dev."
    # PostgreSQL refuses to run as root.
    user = "nobody" if os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory() as directory:
        if user:
            shutil.chown(directory, user)
        options = {"user": user, "cwd": directory}
        initdb = [found[0], "data", "-U", "halfboard", "-A", "trust", "-E", "UTF8", "--no-sync"]
        subprocess.run(initdb, check=True, capture_output=True, **options)
        command = [found[0].with_name("postgres"), "-D", "data", "-h", "127.0.0.1", "-k", "", "-F"]
        server = Process([*command, "-p", str(port)], Path(directory) / "log", **options)
        server.start()
        try:
            yield server
        finally:
            server.stop(signal.SIGQUIT)
