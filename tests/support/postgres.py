"""A throwaway PostgreSQL server, from the system's programs."""

import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.support.server import free_port


def _programs():
    on_path = shutil.which("initdb")
    found = [Path(on_path).resolve()] if on_path else []
    for pattern in (
        "usr/lib/postgresql/*",
        "opt/homebrew/opt/postgresql@*",
        "usr/local/opt/postgresql@*",
    ):
        found += Path("/").glob(f"{pattern}/bin/initdb")
    assert found, "PostgreSQL is not installed. Run scripts/setup --dev."
    return found[0].parent


class Postgres:
    def __init__(self, directory):
        self._directory = directory
        self._port = free_port()
        self._databases = 0

    def run(self, program, *arguments):
        # PostgreSQL refuses to run as root.
        user = "nobody" if os.geteuid() == 0 else None
        if user:
            shutil.chown(self._directory, user)
        command = [_programs() / program, *arguments]
        subprocess.run(command, check=True, user=user, cwd=self._directory, capture_output=True)

    def start(self):
        options = f"-h 127.0.0.1 -p {self._port} -k '' -F"
        self.run("pg_ctl", "start", "-D", "data", "-l", "log", "-o", options)

    def stop(self):
        self.run("pg_ctl", "stop", "-D", "data", "-m", "immediate")

    def new_database(self):
        """Return the URL of an empty database."""
        self._databases += 1
        name = f"test{self._databases}"
        self.run("createdb", "-h", "127.0.0.1", "-p", str(self._port), "-U", "halfboard", name)
        return f"postgresql://halfboard@127.0.0.1:{self._port}/{name}"


@contextmanager
def running_postgres():
    with tempfile.TemporaryDirectory() as directory:
        postgres = Postgres(directory)
        postgres.run("initdb", "data", "-U", "halfboard", "-A", "trust", "-E", "UTF8", "--no-sync")
        postgres.start()
        try:
            yield postgres
        finally:
            postgres.stop()
