"""Reading an uploaded file, in a process of its own so that live games do not wait for it."""

import asyncio
import io
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress

import msgspec

from halfboard.pgn.game import PgnFault, Unreadable
from halfboard.pgn.unpacking import DAMAGE, unpacked_files
from halfboard.records.archived_game import ArchivedGame
from halfboard.records.imports.reading import ids_under_other_rules, read_imports
from halfboard.refusal import Refusal, Unavailable
from halfboard.rules.rulesets import RulesName
from halfboard.runtime.programs import at_low_priority

MAX_UPLOAD_BYTES = 16 * 1024 * 1024
MAX_UNPACKED_BYTES = 32 * 1024 * 1024
MAX_GAMES = 5000
MAX_PROBLEMS = 200
UPLOADS_AT_ONCE = 2

_TOO_MANY_GAMES = f"An import holds at most {MAX_GAMES:,} games. Split the file."


class ImportProblem(msgspec.Struct, frozen=True):
    game: int
    line: int
    message: str


class ReadingOptions(msgspec.Struct, frozen=True):
    owner: str
    encoding: str | None
    rules: RulesName | None


class Upload(msgspec.Struct):
    games: list[ArchivedGame] = []
    problems: list[ImportProblem] = []
    twins: dict[str, list[str]] = {}
    """By each game's id, those that it has under other rules."""
    too_large: str | None = None


class UploadReader:
    def __init__(self) -> None:
        self._slots = asyncio.Semaphore(UPLOADS_AT_ONCE)

    async def read(self, content: bytes, options: ReadingOptions) -> Upload:
        """Raises `Refusal` if the file is over a limit."""
        async with self._slots:
            argument = msgspec.json.encode(options).decode()
            command = at_low_priority(sys.executable, "-P", "-m", __name__, argument)
            child = await asyncio.create_subprocess_exec(
                *command, stdin=subprocess.PIPE, stdout=subprocess.PIPE
            )
            try:
                output, _ = await child.communicate(content)
            finally:
                with suppress(ProcessLookupError):
                    child.kill()
        if child.returncode:
            raise Unavailable
        upload = msgspec.msgpack.decode(output, type=Upload)
        if upload.too_large:
            raise Refusal("body_too_large", upload.too_large)
        return upload


def _read(content: bytes, options: ReadingOptions) -> Upload:
    if excess := _plain_excess(content):
        return Upload(too_large=excess)
    upload, problems = Upload(), []
    games = read_imports(io.BytesIO(content), options.encoding, options.rules, options.owner)
    for count, game in enumerate(games, 1):
        if count > MAX_GAMES:
            return Upload(too_large=_TOO_MANY_GAMES)
        if isinstance(game, Unreadable):
            problems.append(ImportProblem(*game))
        else:
            archived = game.archived
            upload.games.append(archived)
            upload.twins[archived.record.id] = ids_under_other_rules(archived, options.owner)
    upload.problems = problems[:MAX_PROBLEMS]
    if rest := problems[MAX_PROBLEMS:]:
        summary = f"From here on, {len(rest):,} more games could not be read."
        upload.problems.append(ImportProblem(rest[0].game, rest[0].line, summary))
    return upload


def _plain_excess(content: bytes) -> str | None:
    """Return the limit that the file exceeds, if a quick pass without parsing shows one."""
    size = games = 0
    for chunk in _unpacked_chunks(content):
        size, games = size + len(chunk), games + chunk.count(b'[Event "')
        if size > MAX_UNPACKED_BYTES:
            return f"An import unpacks to at most {MAX_UNPACKED_BYTES:,} bytes. Split the file."
    return _TOO_MANY_GAMES if games > MAX_GAMES else None


def _unpacked_chunks(content: bytes) -> Iterator[bytes]:
    """Skip whatever is damaged, since the reader will report it."""
    with suppress(PgnFault):
        for _, file in unpacked_files(io.BytesIO(content)):
            with suppress(*DAMAGE):
                while chunk := file.read(64 * 1024):
                    yield chunk


if __name__ == "__main__":
    given = msgspec.json.decode(sys.argv[1], type=ReadingOptions)
    sys.stdout.buffer.write(msgspec.msgpack.encode(_read(sys.stdin.buffer.read(), given)))
