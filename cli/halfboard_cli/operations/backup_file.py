"""A backup is gzipped JSON lines: a header, the tables' rows, the logs, and a closing count."""

import gzip
import zlib
from collections.abc import Iterator
from typing import IO, Any

import msgspec

from halfboard.runtime.errors import OperatorError
from halfboard_cli.migrations.backups import OldEntry, in_its_log

FORMAT = 3
MAX_LINE_BYTES = 32 * 1024 * 1024


class Header(msgspec.Struct, tag="halfboard-backup"):
    format: int
    revisions: dict[str, str]
    """The Alembic revision of each service's tables."""


class Row(msgspec.Struct, tag="row"):
    table: str
    values: dict[str, Any]


class Logged(msgspec.Struct, tag="logged"):
    stream: str
    id: str
    entry: msgspec.Raw


class Contents(msgspec.Struct, tag="end"):
    rows: int = 0
    entries: int = 0
    log_read_at: int = 0

    def __str__(self) -> str:
        return f"{self.rows:,} rows and {self.entries:,} log entries"


BackupLine = Header | Row | Logged | Contents

_lines: msgspec.json.Decoder[BackupLine | OldEntry] = msgspec.json.Decoder(BackupLine | OldEntry)


def write_line(file: gzip.GzipFile, line: BackupLine) -> None:
    file.write(msgspec.json.encode(line) + b"\n")


def read_lines(file: IO[bytes]) -> Iterator[BackupLine]:
    """Read from the start. Raises `OperatorError` at the first line that is not right."""
    file.seek(0)
    try:
        with gzip.GzipFile(fileobj=file, mode="rb") as unpacked:
            while text := unpacked.readline(MAX_LINE_BYTES):
                line = _lines.decode(text)
                yield Logged(*in_its_log(line)) if isinstance(line, OldEntry) else line
    except (OSError, EOFError, zlib.error, ValueError, RecursionError) as error:
        raise OperatorError(f"That is no Halfboard backup, or it is damaged ({error}).") from error


def check(file: IO[bytes]) -> tuple[Header, Contents]:
    """Read the whole file, or raise `OperatorError`, before anything is done with it."""
    lines = read_lines(file)
    header, last = next(lines, None), None
    if not isinstance(header, Header):
        raise OperatorError("That is no Halfboard backup.")
    if header.format > FORMAT:
        raise OperatorError("That backup is from a newer Halfboard. Upgrade first.")
    rows = entries = 0
    for last in lines:
        rows += isinstance(last, Row)
        entries += isinstance(last, Logged)
    if not isinstance(last, Contents) or (last.rows, last.entries) != (rows, entries):
        raise OperatorError("That backup is not complete.")
    return header, last
