"""The archive's database, a shelf a topic."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from halfboard.storage.database import Database, open_database
from halfboard_archive.analyses import Analyses
from halfboard_archive.games import Games
from halfboard_archive.lists import Lists
from halfboard_archive.notebooks import Notebooks


class Archive:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.games = Games(database)
        self.lists = Lists(database)
        self.analyses = Analyses(database)
        self.notebooks = Notebooks(database)


@asynccontextmanager
async def open_archive(url: str) -> AsyncIterator[Archive]:
    async with open_database(url, "archive", Path(__file__).parent / "migrations") as database:
        yield Archive(database)
