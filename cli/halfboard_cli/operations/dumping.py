"""Writing the public games for researchers. It reads the database, and changes nothing."""

import gzip
import sys
from collections.abc import AsyncIterator
from contextlib import ExitStack
from pathlib import Path

import msgspec
import typer

from halfboard.records.dump import DumpedGame, dumped
from halfboard.refusal import Refusal
from halfboard.runtime.settings import Settings
from halfboard.storage.database import Database, open_database
from halfboard.storage.files import replacing
from halfboard_archive.public_games import Selection, public_games
from halfboard_cli.features import SCHEMAS
from halfboard_cli.operations.installation import no_data
from halfboard_gateway.core.identity.names import read_names


async def dump(settings: Settings, selection: Selection, path: Path) -> int:
    """Return the number of games written."""
    if not settings.database_url and not settings.sqlite_file.exists():
        raise no_data(settings)
    count = 0
    async with open_database(settings.database) as database:
        await database.require_current(*SCHEMAS)
        with ExitStack() as stack:
            output = sys.stdout.buffer if str(path) == "-" else stack.enter_context(replacing(path))
            write = output.write
            if path.suffix == ".gz":
                write = stack.enter_context(gzip.GzipFile("", "wb", 6, output, mtime=0)).write
            async for game in _games(database, selection):
                write(msgspec.json.encode(game) + b"\n")
                count += 1
    return count


async def _games(database: Database, selection: Selection) -> AsyncIterator[DumpedGame]:
    async for batch in public_games(database, selection):
        # A deleted player has no name from that moment, while the archive erases them later.
        names = await read_names(database, [player for game in batch for player in game.people])
        for game in batch:
            if all(player in names for player in game.people):
                try:
                    yield dumped(game, names)
                except Refusal as refusal:
                    typer.echo(f"Left out {game.record.id}: {refusal}", err=True)
